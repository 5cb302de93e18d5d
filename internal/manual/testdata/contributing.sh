# CI runs these itself, so here they need only be its own lines.
go() { grep -qF "go $*" "$COPRA/.ci/run"; }
mkdir .ci
printf '#!/bin/sh\ngrep -qe "$1)" "$COPRA/.ci/run"\n' >.ci/run
chmod +x .ci/run
