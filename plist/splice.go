package plist

// A splice replaces the bytes from one offset to another with text.
type splice struct {
	from, to int
	text     string
}
