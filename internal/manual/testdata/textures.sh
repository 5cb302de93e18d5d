cp "$SAMPLE/sheets/icons.png" old.png
command copra convert old.png -o ui.pvr.ccz
command copra convert old.png -o new.png --to png8
afterwards() { test -s small.png -a -s changes.png; }
