cp "$COPRA/tmx/testdata/tiles.png" .
cat >island.tmx <<'END'
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png" width="32" height="32"/>
<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties>
<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile></tileset>
<layer name="ground" width="2" height="2"><data encoding="csv">1,2,1,1</data></layer></map>
END
afterwards() { test -s island.png -a -s water.gif -a -s solid.png; }
