# The game is played, in a window and in a browser, by package played. Here it is built and given its flags.
go() {
  case "$1 $2" in
    "run ./examples/island") in_clone run ./examples/island -help 2>"$SHOWN/log" && grep -q -e -save "$SHOWN/log" ;;
    "build -o") command go build -C "$COPRA" -o "$PWD/$3" "${@:4}" ;;
    *) in_clone "$@" ;;
  esac
}
mkdir -p examples/island && cp "$COPRA/examples/island/index.html" examples/island
afterwards() { test -f copra-demo/config/game.ini -a -f web/island.wasm -a -f web/wasm_exec.js; }
