mkdir data
cp -R "$SAMPLE/sheets" "$SAMPLE/effects" data
cp "$SHOWN/1.ini" data/game.ini
printf '[Hero]\nBoxSize = (20, 20)\n[Coin]\nBoxSize = (8, 8)\n' >>data/game.ini
