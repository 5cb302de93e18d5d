package pack_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/copra-kit/copra/pack"
)

func Example() {
	dot := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	dot.Set(3, 4, color.White)

	result, err := pack.Build(context.Background(), nil, &pack.Project{
		Data:    "dots.plist",
		Sprites: []pack.Sprite{{Name: "dot.png", Image: dot}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range result.Files {
		fmt.Println(file.Name)
	}
	frame := result.Sheets[0].Frame("dot.png")
	fmt.Println(frame.TrimRect(), frame.Offset())
	// Output:
	// dots.png
	// dots.plist
	// (3,4)-(4,5) {-4.5,3.5}
}
