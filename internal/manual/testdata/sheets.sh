hero_sheet hero.plist
older_hero
mkdir -p Resources/hd
cp old/hero.* Resources
icons "$SHOWN/icons"
mv "$SHOWN/icons/panel.9.png" "$SHOWN/icons/button.9.png"
command copra pack "$SHOWN/icons" -o Resources/ui.plist
export GIT_CONFIG_GLOBAL=/dev/null
git init -q
git add Resources
git -c user.name=reader -c user.email=reader@example.com commit -qm 'Add the sheets'
cp hero.* Resources
git() { command git "$@" || [ "$1 $?" = "sheet-diff 1" ]; } # which says that the sheets differ
afterwards() {
  rm changes.png
  git sheet-diff HEAD Resources/hero.plist --png changes.png | grep 'changed.*idle.png'
  test -s changes.png -a -s web/hero.json
}
