package sheetconv

// LosesSprite reports whether a warning's code means that a frame was left out,
// or that its pixels are not the ones its author meant. A game can go on; a tool
// that copies the sheet should not do so in silence.
func LosesSprite(code string) bool {
	switch code {
	case "bad-frame", "bad-geometry", "bad-mesh", "format-mismatch", "outside-texture":
		return true
	}
	return false
}
