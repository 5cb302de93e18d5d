// Package plist reads, writes and edits property lists: XML, binary, OpenStep,
// GNUstep and .strings, in UTF-8, UTF-16, UTF-32 and the common legacy encodings.
//
//	doc, err := plist.Load(os.DirFS("Resources"), "hero.plist", nil)
//	for name, frame := range doc.Root().Get("frames").Entries() {
//		fmt.Println(name, frame.Get("rotated").Bool(), frame.Pos())
//	}
//	err = doc.Set(plist.Path{"metadata", "format"}, 3)
//	saved := doc.Bytes() // the same file, with one line changed
//
// There are three ways in. [Parse] and [Load] give a [Document]: ordered values
// that know their place in the source, and edits that leave every other byte
// alone. [Marshal] and [Unmarshal] map Go values as encoding/json does. [Scan]
// reports events without building a tree.
//
// Errors are diagnostics (see package diag) with a code, a place and a key path.
// Faults that game engines read past are warnings, unless [Options.Strict] is set.
package plist
