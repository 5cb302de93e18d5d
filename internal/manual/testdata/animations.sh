hero_sheet hero.plist
animation() {
  from_json "$1" <<END
{"properties": {"format": 2}, "animations": {
  "walk": {"delayPerUnit": $2, "loops": 1, "frames": [{"spriteframe": "run_01.png", "delayUnits": 1}, {"spriteframe": "run_02.png", "delayUnits": 1}]},
  "attack": {"delayPerUnit": 0.1, "loops": 1, "frames": [{"spriteframe": "a.png", "delayUnits": 1, "notification": {"sound": "swish"}}]}}}
END
}
animation hero_anim.plist 0.1
older_hero
animation old/hero_anim.plist 0.2
cat >hero.json <<'END'
{"frames": [{"filename": "0", "frame": {"x": 0, "y": 0, "w": 40, "h": 40}, "duration": 100},
            {"filename": "1", "frame": {"x": 40, "y": 0, "w": 40, "h": 40}, "duration": 100}],
 "meta": {"app": "aseprite", "image": "hero.png", "frameTags": [{"name": "jump", "from": 0, "to": 1, "direction": "forward"}]}}
END
afterwards() { test -s walk.gif -a -s walk.png -a -s run.gif -a -s jump.gif; }
