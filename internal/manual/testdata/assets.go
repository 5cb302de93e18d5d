package reader

import (
	"log"
	"os"
	"testing"

	"github.com/copra-kit/copra/asset"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/particle"
)

func TestAssets(t *testing.T) {
	begin(t, "assets")
	//shown
	expect(t, "the file", hero.File(), "mods/winter/sheets/hd/hero.plist")
	//shown
	expect(t, "files to load", total, 2)
	must(t, os.WriteFile("data/game.ini", []byte("[Game]\nLives = 3\n"), 0o666))
	//shown
	expect(t, "files changed", len(changed), 1)
}
