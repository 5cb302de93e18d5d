inherited_game
# CI runs the studio's own tests and linters.
go() { in_clone "$@"; }
npm() { [ "$1" = ci ] || grep -q "\"$2\":" "$COPRA/internal/studio/package.json"; }
mkdir -p internal/studio
