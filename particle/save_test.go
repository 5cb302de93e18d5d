package particle

import (
	"bytes"
	"image"
	"testing"

	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

func TestCreatorsBlendNumbersStayCreators(t *testing.T) {
	file := effectWith("<key>blendFuncSource</key><integer>2</integer><key>blendFuncDestination</key><integer>1</integer>")
	d := must(loadBytes("a.plist", file, nil))
	d.Blend.Dst = render.OneMinusSrcAlpha
	if got, want := encoded(d, Plist), bytes.Replace(file, []byte(">1<"), []byte(">4<"), 1); !bytes.Equal(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
	if pex := must(loadBytes("a.pex", encoded(d, Pex), nil)); pex.Blend != (render.Blend{Src: render.SrcAlpha, Dst: render.OneMinusSrcAlpha}) {
		t.Errorf("as a .pex file it blends with %v", pex.Blend)
	}
}

func TestEmbeddedJPEGIsOpaqueAndStraight(t *testing.T) {
	grey := &image.Gray{Pix: bytes.Repeat([]byte{128}, 8*4), Stride: 8, Rect: image.Rect(0, 0, 8, 4)}
	d := must(loadBytes("a.plist", embedding(must(texture.Encode(grey, &texture.EncodeOptions{Container: texture.JPEG}))), nil))
	if got := d.Texture; got.Size() != image.Pt(8, 4) || got.Premultiplied() || !bytes.HasPrefix(got.Pix(), []byte{128, 128, 128, 255}) {
		t.Errorf("got %v, premultiplied %v, starting %v", got.Size(), got.Premultiplied(), got.Pix()[:4])
	}
}
