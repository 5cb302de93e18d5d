//go:build js

package idbstore_test

import (
	"fmt"

	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/idbstore"
)

func Example() {
	store, err := idbstore.Open("island/slot1")
	if err != nil {
		panic(err)
	}
	defer store.Close()

	var batch save.Batch
	batch.Put("player", []byte("12 wood"))
	if err := store.Commit(&batch); err != nil {
		panic(err)
	}
	player, _ := store.Get("player")
	fmt.Printf("%s\n", player) // 12 wood
}
