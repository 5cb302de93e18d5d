package plist_test

import (
	"fmt"
	"log"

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
