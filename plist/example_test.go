package plist_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/copra-kit/copra/plist"
)

func Example() {
	doc, err := plist.Parse("fire.plist", []byte(`<dict>
  <!-- tuned by eye -->
  <key>speed</key> <real>60.0</real>
</dict>`), nil)
	if err != nil {
		log.Fatal(err)
	}
	speed := doc.Root().Get("speed")
	fmt.Println(speed.Pos(), speed.Float())

	if err := doc.Set(plist.Path{"maxParticles"}, 200); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", doc.Bytes())
	// Output:
	// fire.plist:3:20 60
	// <dict>
	//   <!-- tuned by eye -->
	//   <key>speed</key> <real>60.0</real>
	//   <key>maxParticles</key> <integer>200</integer>
	// </dict>
}

func ExampleDict() {
	var level plist.Dict
	level.Add("name", "Palm Beach")
	level.Add("waves", []int{3, 5})
	data, err := plist.MarshalIndent(level, plist.JSONFormat, "")
	fmt.Println(string(data), err)
	// Output:
	// {"name":"Palm Beach","waves":[3,5]}
	//  <nil>
}

func ExampleUnmarshal() {
	var level struct {
		Name  string `plist:"name"`
		Waves []int  `plist:"waves,omitempty"`
	}
	format, err := plist.Unmarshal([]byte(`{name = "Palm Beach"; waves = (3, 5);}`), &level)
	fmt.Println(level, format, err)
	// Output: {Palm Beach [3 5]} openstep <nil>
}

func ExampleScan() {
	_, err := plist.Scan("a.plist", []byte("{name = hero; tags = (brave);}"), nil, func(e plist.Event) error {
		if !e.End {
			fmt.Printf("%v %q %q\n", e.Kind, e.Key, e.Value.Text())
		}
		return nil
	})
	if err != nil {
		panic(err)
	}
	// Output:
	// dict "" ""
	// string "name" "hero"
	// array "tags" ""
	// string "" "brave"
}

func ExampleDocument_Undo() {
	doc, err := plist.Load(fstest.MapFS{"a.plist": {Data: []byte("{ b = (x); }")}}, "a.plist", nil)
	if err != nil {
		panic(err)
	}
	err = errors.Join(
		doc.Insert(plist.Path{"b", "1"}, "y"),
		doc.InsertBefore(plist.Path{"b"}, "a", "z"),
		doc.Rename(plist.Path{"b"}, "c"),
	)
	if err != nil {
		panic(err)
	}
	doc.Undo()
	fmt.Printf("%s\n", doc.Bytes())
	doc.Redo()
	fmt.Printf("%s\n", doc.Bytes())
	// Output:
	// { a = z; b = (x, y); }
	// { a = z; c = (x, y); }
}

func ExampleDecoder() {
	var file bytes.Buffer
	if err := plist.NewBinaryEncoder(&file).Encode(map[string]int{"lives": 3}); err != nil {
		panic(err)
	}
	var game struct{ Lives int }
	decoder := plist.NewDecoder(&file)
	if err := decoder.Decode(&game); err != nil {
		panic(err)
	}
	fmt.Println(decoder.Format, game.Lives)
	// Output: binary 3
}

func ExampleEncoder() {
	var file bytes.Buffer
	encoder := plist.NewEncoder(&file)
	encoder.Indent("  ")
	if err := encoder.Encode(plist.Dict{{Key: "saved", Value: time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)}, {Key: "seed", Value: uint64(1) << 63}}); err != nil {
		log.Fatal(err)
	}
	doc, err := plist.Parse("save.plist", file.Bytes(), nil)
	if err != nil {
		log.Fatal(err)
	}
	seed, _ := doc.Root().Get("seed").Uint64()
	fmt.Println(doc.Root().Get("saved").Time().Year(), seed)

	if err := plist.NewEncoderForFormat(os.Stdout, plist.OpenStepFormat).Encode("north"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 2030 9223372036854775808
	// north
}
