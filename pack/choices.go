package pack

// TrimMode says what becomes of a sprite's clear margins.
type TrimMode string

// The trim modes.
const (
	NoTrim      TrimMode = "none"        // they are stored
	Trim        TrimMode = "trim"        // they are not stored, but the sprite draws as if they were
	Crop        TrimMode = "crop"        // they are forgotten
	CropKeepPos TrimMode = "cropkeeppos" // the size is forgotten and the position kept
)

// AlphaHandling says what becomes of the colour of clear and translucent pixels.
type AlphaHandling string

// The ways to handle alpha.
const (
	ClearTransparent AlphaHandling = "clear"       // clear pixels become black, which compresses best
	KeepTransparent  AlphaHandling = "keep"        // they keep their colour
	Bleed            AlphaHandling = "bleed"       // they take their neighbours' colour, against dark fringes
	Premultiply      AlphaHandling = "premultiply" // all colour is multiplied by alpha
)

// SizeRule says which sides a sheet may have.
type SizeRule string

// The size rules.
const (
	AnySize     SizeRule = "anysize"
	PowerOfTwo  SizeRule = "pot"
	WordAligned SizeRule = "wordaligned" // a row is a multiple of four bytes
	MultipleOf4 SizeRule = "multipleof4"
)

// Algorithm is a way to lay sprites out. Only MaxRects keeps an existing layout.
type Algorithm string

// The algorithms.
const (
	MaxRects Algorithm = "maxrects" // as tightly as possible
	Basic    Algorithm = "basic"    // in rows
	Grid     Algorithm = "grid"     // in equal cells
)

// Mode trades time for size.
type Mode string

// The modes.
const (
	Fast Mode = "fast"
	Good Mode = "good"
	Best Mode = "best"
)
