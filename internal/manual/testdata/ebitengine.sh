hero_sheet hero.plist
cp "$SAMPLE/effects/campfire.plist" fire.plist
