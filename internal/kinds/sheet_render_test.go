package kinds

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/texture"
)

func TestALargeSheetsPicturesCanBeChosenByName(t *testing.T) {
	var data strings.Builder
	data.WriteString("a.png\nsize: 1,1\n")
	for i := range 1002 {
		fmt.Fprintf(&data, "f%d\nbounds: 0,0,1,1\n", i)
	}
	png, err := texture.Encode(image.NewNRGBA(image.Rect(0, 0, 1, 1)), nil)
	if err != nil {
		t.Fatal(err)
	}
	env := &Env{FS: fstest.MapFS{"a.atlas": {Data: []byte(data.String())}, "a.png": {Data: png}}}
	asset, err := env.File("a.atlas").Load()
	if err != nil {
		t.Fatal(err)
	}
	pictures, err := asset.(Renderer).Render(RenderOptions{Motion: Still, Name: "1001-1002"})
	if err != nil || len(pictures) != 1 || pictures[0].Name != "1001-1002" {
		t.Errorf("got %d pictures and %v", len(pictures), err)
	}
}
