// Copra lists, shows, unpacks, packs, checks and edits a 2D game's data files.
// Run "copra --help" for its commands.
package main

import (
	"os"

	"github.com/copra-kit/copra/internal/cli"
)

func main() { os.Exit(cli.Main()) }
