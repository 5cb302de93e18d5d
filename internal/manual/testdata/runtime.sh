cp "$SHOWN/1.ini" game.ini
printf '[Clock]\nFrequency = 20\n' >>game.ini
