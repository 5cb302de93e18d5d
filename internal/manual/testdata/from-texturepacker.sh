icons art/ui
afterwards() { command copra show ui.pvr.ccz | grep RGBA4444; }
