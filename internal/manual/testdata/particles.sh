command copra particle new fire -o fire.plist
afterwards() { test -s fire.gif; }
