# The desk is a game's module, with a clone beside it. Modules come from this machine's cache.
export GOCACHE=$(go env GOCACHE) GOPROXY=file://$(go env GOMODCACHE)/cache/download GOSUMDB=off GOFLAGS='-modcacherw -trimpath'
export GOMODCACHE=$SHOWN/modules GOBIN=$PWD/bin HOME=$SHOWN XDG_CONFIG_HOME=$SHOWN GIT_CONFIG_GLOBAL=$SHOWN/gitconfig
clone=$SHOWN/copra
mkdir "$clone" scripts
git config --global safe.directory '*'
git -C "$COPRA" archive HEAD | tar -xC "$clone"
git -C "$clone" init -q
git -C "$clone" add -f .
git -C "$clone" -c user.name=reader -c user.email=reader@example.com commit -qm Copra
commit=$(git -C "$clone" rev-parse HEAD)

printf '#!/bin/sh\nexec "%s/scripts/release" -o dist "$@"\n' "$clone" >scripts/release
chmod +x scripts/release
scripts/release -only linux/amd64 v1.0.0
mv dist/* .
printf 'module game\ngo 1.26.0\n' >go.mod
printf 'package main\nimport "github.com/copra-kit/copra/geom"\nfunc main() { println(geom.V(3, 4).Len()) }\n' >main.go

git() {
  if [ "$1" = tag ]; then command git -C "$clone" "$@"; else command git "${@/\/path\/to\/copra/$clone}"; fi
}
go() {
  case $* in
    "install ./"*) command go -C "$clone" "$@" ;;
    get*) command go build && command go mod edit -dropreplace github.com/copra-kit/copra -droprequire github.com/copra-kit/copra &&
      command go "${@/COMMIT/$commit}" ;;
    *) command go "${@/COMMIT/$commit}" ;;
  esac
}
afterwards() {
  command go build
  ~/.local/bin/copra version | grep v1.0.0
  bin/copra version | grep "${commit:0:12}"
  [ "$(grep -c copra-v1.0.0- dist/SHA256SUMS)" = 6 ]
}
