go() { in_clone "$@"; }
inherited_game
mkdir new && cp "$SHOWN/sprites/idle_up_02.png" new/idle.png
cp -R "$SAMPLE/effects" .
printf 'module game\n' >go.mod
afterwards() { test -x bin/copra -a -f copra-demo/sheets/hero.plist -a -f preview/index.html -a -f changes.png && grep -q replace go.mod; }
