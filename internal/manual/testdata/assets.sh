hero_sheet data/mods/winter/sheets/hd/hero.plist
hero_sheet data/sheets/forest.plist
mkdir data/fx && cp "$SAMPLE/effects/rain.plist" data/fx
echo '[Game]' >data/game.ini
