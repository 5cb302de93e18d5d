ui_font
cp "$(go list -C "$COPRA" -m -f '{{.Dir}}' golang.org/x/image)/font/gofont/ttfs/Go-Regular.ttf" NotoSansSC.otf
echo '"quit" = "Quit";' >zh.strings
mkdir old && command copra font NotoSansSC.otf --size 12 --chars abc -o old/ui.fnt
afterwards() { test -s text.png && grep -q 'char id=81 ' ui.fnt; }
