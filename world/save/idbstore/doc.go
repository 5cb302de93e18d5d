// Package idbstore keeps a save in a browser's IndexedDB.
//
//	store, err := idbstore.Open("island/slot1")
//
// Each batch is one transaction. Calls block their goroutine until the browser
// answers, so make them from an ordinary goroutine, such as the one that runs an
// Ebitengine game's Update, and never inside a js.FuncOf callback.
//
// The package is empty except on js/wasm; see package boltstore.
package idbstore
