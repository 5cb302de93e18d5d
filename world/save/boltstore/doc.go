// Package boltstore keeps a save in one file, using bbolt.
//
//	store, err := boltstore.Open("slot1.save", nil)
//	if errors.Is(err, save.ErrDamaged) {
//		// Tell the player, then go back to the last good copy.
//		if err = boltstore.Restore("slot1.save"); err == nil {
//			store, err = boltstore.Open("slot1.save", nil)
//		}
//	}
//
// bbolt trusts its pages, so after a flipped bit it may lose a record, show an
// older one or crash. Open therefore checks the whole file before bbolt walks it.
//
// The package is empty on WebAssembly, which has no files; see package idbstore.
package boltstore
