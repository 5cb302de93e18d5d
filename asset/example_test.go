package asset_test

import (
	"fmt"
	"testing/fstest"

	"github.com/copra-kit/copra/asset"
	"github.com/copra-kit/copra/plist"
)

func ExampleStore_Preload() {
	files := fstest.MapFS{"ui/hd/menu.plist": {Data: []byte("{title = Island;}")}}
	store := asset.NewStore(files, &asset.Options{Resolutions: []string{"hd"}})
	defer store.Close()

	batch := store.Preload(asset.Want("ui/menu.plist", plist.Load, nil))
	defer batch.Release()
	<-batch.Done() // a game would draw a bar from Progress meanwhile
	fmt.Println(batch.Progress())
	fmt.Println(batch.Wait(), store.Len())

	menu, err := asset.Load(store, "ui/menu.plist", plist.Load, nil) // returns at once
	if err != nil {
		panic(err)
	}
	defer menu.Release()
	fmt.Println(menu.File(), menu.Get().Root().Get("title").Text(), menu.Err())
	// Output:
	// 1 1
	// <nil> 1
	// ui/hd/menu.plist Island <nil>
}
