hero_sheet "$SHOWN/hero.plist"
mkdir art new
cp -R "$SHOWN/art" art/hero
icons art/ui
cp "$SHOWN/sprites/idle_up_02.png" new/idle.png
cp "$SHOWN/1.json" project.json
for name in panel flag; do cp art/ui/glow.png "art/ui/$name.png"; done
rm art/ui/panel.9.png
afterwards() { copra pack project.json && test -f ui.pvr.ccz -a -f web/art0.json -a -f Resources/sd/ui.plist -a -f Resources/ui.json; }
