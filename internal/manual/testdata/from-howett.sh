cp "$SAMPLE/effects/campfire.plist" fire.plist
