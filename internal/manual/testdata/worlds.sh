island
cp "$SHOWN/1.ini" island/world.ini
