# What every page's script starts with.
SAMPLE=$COPRA/examples/island/assets

afterwards() { :; }

# until_it_says TEXT COMMAND... interrupts a command that would run on, once it has printed TEXT.
until_it_says() {
  local text=$1 log=$SHOWN/log
  shift
  : >"$log"
  set -m # or the job would ignore the interrupt
  "$@" >"$log" 2>&1 &
  set +m
  until grep -q "$text" "$log"; do
    kill -0 $! || { cat "$log"; return 1; }
    sleep 0.1
  done
  kill -INT $!
  wait $! || [ $? = 130 ]
}

copra() {
  echo "copra $*" >&3
  case " $* " in
    " studio "*) until_it_says http:// "$(type -P copra)" "$@" --no-open ;;
    *" --watch "*) until_it_says watching "$(type -P copra)" "$@" ;;
    " diff "*) # which exits 1 when it has something to say
      command copra "$@" 2>"$SHOWN/log" || { [ $? = 1 ] && ! grep error "$SHOWN/log"; } ;;
    *) command copra "$@" ;;
  esac
}
exec 3>&2

# in_clone runs "go ..." as if this folder were the clone, but leaves the clone as it is.
in_clone() {
  case $1 in
    run) command go run -C "$COPRA" -exec "bash -c 'cd \"$PWD\" && exec \"\$@\"' run" "${@:2}" ;;
    install) GOBIN=$PWD/bin command go install -C "$COPRA" "${@:2}" ;;
    test) command go list -C "$COPRA" "${@:2}" >/dev/null ;; # these very tests are among them
    *) command go "$@" ;;
  esac
}

# hero_sheet FILE packs some of the sample's sprites, under the names that the pages use.
hero_sheet() {
  local art=$SHOWN/art all=$SHOWN/sprites
  command copra unpack "$SAMPLE/sheets/hero.plist" -o "$all"
  mkdir -p "$art"
  for n in 1 2 3; do cp "$all/walk_side_0$n.png" "$art/run_0$n.png"; done
  cp "$all/idle_down_01.png" "$art/idle.png"
  cp "$all/idle_up_01.png" "$art/hero.png"
  cp "$all/chop_up_01.png" "$art/a.png"
  command copra pack "$art" -o "$1" --format cocos2
}

# older_hero makes old/hero.plist, which differs from hero_sheet's in one sprite.
older_hero() {
  hero_sheet old/hero.plist
  command copra replace old/hero.plist idle.png "$SHOWN/sprites/idle_side_01.png"
}

# inherited_game makes Resources and Classes, as a cocos2d-x game has them.
inherited_game() {
  hero_sheet Resources/hero.plist
  cp "$SAMPLE"/sheets/animals.* "$SAMPLE"/effects/campfire.plist Resources
  mkdir Classes
  echo 'cache->addSpriteFramesWithFile("hero.plist");' >Classes/Hero.cpp
}

# icons DIR unpacks the sample's icons.
icons() { command copra unpack "$SAMPLE/sheets/icons.plist" -o "$1"; }

# island copies the sample's world.
island() { cp -R "$SAMPLE/world" island; }

# ui_font makes fonts/ui.fnt.
ui_font() { cp -R "$SAMPLE/fonts" .; }

# from_json FILE writes the JSON on standard input as a property list.
from_json() { command copra plist convert - --to xml -o "$1"; }
