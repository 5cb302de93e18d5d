inherited_game
cp -R Resources res
mkdir data src
echo 'display.loadSpriteFrames("hero.plist", "hero.png")' >src/main.lua
printf '[Hero]\nGraphic = @\nTexture = hero.png\n' >data/game.ini
cp Resources/hero.png data
echo 'auto frame = cache->getSpriteFrameByName(StringUtils::format("run_%02d.png", i));' >>Classes/Hero.cpp
from_json Resources/anim.plist <<<'{"animations": {"run": {"delay": 0.1, "frames": ["run_03.png"]}}}'
afterwards() { grep -q copraBaseline copra-baseline.json; }
