package label_test

import (
	"fmt"

	"github.com/copra-kit/copra/label"
)

func ExampleParse() {
	font, err := label.Parse("score.fnt", []byte(`common lineHeight=10 base=8 pages=1
page id=0 file="score.png"
char id=48 x=0 y=0 width=6 height=8 xoffset=0 yoffset=0 xadvance=7 page=0
`), nil)
	if err != nil {
		panic(err)
	}
	defer font.Release()
	fmt.Println(font.Measure("000", 0), string(font.Missing("100")))
	// Output: {21,10} 1
}
