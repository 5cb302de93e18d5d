// Package assets holds the island game's data files. "copra demo" writes them out.
package assets

import "embed"

// FS holds the files.
//
//go:embed animations config effects fonts sheets world
var FS embed.FS
