hero_sheet Resources/hero.plist
cp Resources/hero.* .
cp "$SAMPLE/effects/campfire.plist" fire.plist
from_json game.plist <<<'{"lives": 3}'
from_json new.plist <<<'{"lives": 4}'
command copra plist convert game.plist --to binary -o old.plist
cp old.plist Info.plist
afterwards() { [ "$(command copra plist get fire.plist maxParticles)" = 200 ] && ! grep -q textureImageData fire.plist; }
