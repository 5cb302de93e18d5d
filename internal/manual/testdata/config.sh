mkdir data
cp "$SHOWN/1.ini" game.ini
cp game.ini data
