package limits

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io/fs"
	"strconv"
	"strings"
	"testing"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/deflate"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/texture"
)

const (
	sheetText = "p.pvr\na\nbounds:0,0,1,1\n"
	glyph     = " x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n"
	fontText  = "info face=a\ncommon lineHeight=1 pages=1\npage id=0 file=\"p.pvr\"\n"
)

var pictureProbes = []probe{
	fileSize("texture MaxBytes", picture(1), func(fsys fs.FS, limit int64) error {
		return failure(texture.Load(fsys, "f", &texture.Options{MaxBytes: limit}))
	}),
	{row: "texture MaxBytes #gzip", small: 8000, cost: dearWithin, memory: 8, feed: reading(func(n int) string { return string(bomb(picture(1), n)) }, decodeWithin)},
	{row: "texture MaxBytes #CCZ", small: 8000, feed: reading(func(n int) string { return inCCZ(picture(1)+strings.Repeat(" ", min(n, mib)-53), n) }, decodeWithin)},
	{row: "texture MaxPixels", small: 99, feed: reading(picture, decodePixels)},
	{row: "texture MaxPixels #gzip", small: 9999, cost: dearWithin, feed: reading(func(n int) string { return string(bomb(picture(n), pvrHeaderSize+n)) }, decodePixels)},
	{row: "texture MaxPixels #CCZ", small: 9999, cost: dearWithin, feed: reading(func(n int) string {
		return inCCZ(picture(n), pvrHeaderSize+n) + strings.Repeat(" ", n/1000) // long enough to hold what it claims
	}, decodePixels)},
	{row: "texture MaxPixels #PNG", feed: func(t *testing.T, n, _ int) func() error {
		data, err := texture.Encode(image.NewNRGBA(image.Rect(0, 0, 1, 1)), nil)
		check(t, err)
		binary.BigEndian.PutUint32(data[16:], uint32(n))
		return func() error { return decodePixels(testenv.MendPNG(data), 0) }
	}},

	fileSize("atlas MaxBytes", sheetText, func(fsys fs.FS, limit int64) error {
		return failure(atlas.Open(fsys, "f", &atlas.Options{MaxBytes: limit}))
	}),
	{row: "atlas MaxFrames #plist", small: 9, cost: dearWithin, memory: 256, feed: reading(func(n int) string {
		if n < 99 {
			return "{metadata={format=0;};frames={" + numbered("a%d_%d={width=1;height=1;};", n) + "};}"
		}
		return "{metadata={format=0;};frames={" + numbered("%[1]d={};", n) + "};}"
	}, parseFrames)},
	{row: "atlas MaxFrames #libGDX", small: 500, cost: dearPast, memory: 16, feed: reading(func(n int) string { return "p.png\n" + numbered("a%d_%d\nbounds:0,0,1,1\n", n) }, parseFrames)},
	{row: "atlas MaxFrames #JSON", small: 100, cost: dearPast, memory: 8, feed: reading(func(n int) string {
		return `{"frames":{` + strings.TrimSuffix(numbered(`"%d_%d":{"frame":{"x":0,"y":0,"w":1,"h":1}},`, n), ",") + "}}"
	}, parseFrames)},
	{row: "atlas MaxFrames #Starling", small: 9, cost: dearWithin, memory: 48, feed: reading(func(n int) string {
		return "<TextureAtlas>" + strings.Repeat("<SubTexture/>", n) + "</TextureAtlas>"
	}, parseFrames)},
	{row: "atlas, particle, pack Elements in a Starling sheet, a .pex or a .tps", cost: dearWithin, memory: 48, feed: reading(func(n int) string {
		return repeated("<TextureAtlas>", "<a/>", "</TextureAtlas>")(n - 1)
	}, parseFrames)},
	{row: "atlas, particle, pack Their nesting", feed: reading(nested("<particleEmitterConfig>", "</particleEmitterConfig>"),
		func(data []byte, _ int) error { return failure(particle.Parse("f", data, nil)) })},
	{row: "atlas MaxPixels", small: 99, feed: withPicture(sheetText, func(fsys fs.FS, limit int) error {
		return failure(atlas.Load(fsys, "f", &atlas.Options{MaxPixels: limit}))
	})},
	{row: "atlas MaxPixels #repeats", small: 50_000, cost: dearPast, memory: 4, rough: true, feed: func(_ *testing.T, n, limit int) func() error {
		fsys := files("f", sheetText+strings.Repeat("\np.pvr\nsize:1,1\n", n/5000), "p.pvr", picture(5000))
		return func() error { return failure(atlas.Load(fsys, "f", &atlas.Options{MaxPixels: limit})) }
	}},
	{row: "atlas MaxPixels #frame", small: 9999, rough: true, feed: calling(func(n, limit int) error {
		return sheetWarnings(fmt.Appendf(nil, "p.png\na\nbounds:0,0,1,1\noffsets:0,0,%d,64\n", n/64), &atlas.Options{MaxPixels: limit})
	})},
	{row: "atlas MaxTriangles", small: 9, memory: 4, feed: reading(repeated(`{metadata={format=3;};frames={a={textureRect="{{0,0},{2,2}}";spriteSize="{2,2}";aliases=();
spriteSourceSize="{2,2}";spriteOffset="{0,0}";vertices="0 0 2 0 0 2";verticesUV="0 0 2 0 0 2";triangles="`, "0 1 2 ", `";};};}`),
		func(data []byte, limit int) error { return sheetWarnings(data, &atlas.Options{MaxTriangles: limit}) })},
	{row: "atlas A coordinate", feed: calling(func(n, _ int) error { return sheetWarnings(fmt.Appendf(nil, "p.png\na\nbounds:%d,0,1,1\n", n), nil) })},

	fileSize("anim MaxBytes", "{animations={};}", func(fsys fs.FS, limit int64) error {
		return failure(anim.Load(fsys, "f", &anim.Options{MaxBytes: limit}))
	}),
	{row: "anim MaxKeys", small: 9, cost: dearWithin, memory: 96, feed: reading(repeated("{animations={a={delay=1;frames=(", "a,", ");};};}"),
		func(data []byte, limit int) error {
			return failure(anim.Parse("f", data, &anim.Options{MaxKeys: limit}))
		})},

	fileSize("label MaxBytes", fontText+"char id=65"+glyph, func(fsys fs.FS, limit int64) error {
		return failure(label.Load(fsys, "f", &label.Options{MaxBytes: limit}))
	}, "p.pvr", picture(1)),
	{row: "label MaxGlyphs", small: 500, cost: dearWithin, memory: 192, feed: func(_ *testing.T, n, limit int) func() error {
		fsys := files("f", fontText+numbered("char id=%[2]d"+glyph, n), "p.pvr", picture(1))
		return func() error { return failure(label.Open(fsys, "f", &label.Options{MaxGlyphs: limit})) }
	}},
	{row: "label MaxGlyphs #charmap", small: 9, cost: dearWithin, feed: withPicture("{version=1;textureFilename=p.pvr;itemWidth=1;itemHeight=1;firstChar=48;}",
		func(fsys fs.FS, limit int) error {
			return failure(label.Open(fsys, "f", &label.Options{MaxGlyphs: limit}))
		})},
	{row: "label MaxPixels", small: 99, feed: func(_ *testing.T, n, limit int) func() error {
		fsys := files("f", strings.Replace(fontText, "pages=1", "pages=2", 1)+"page id=1 file=\"q.pvr\"\nchar id=65"+glyph, "p.pvr", picture(n-9), "q.pvr", picture(9))
		return func() error { return failure(label.Load(fsys, "f", &label.Options{MaxPixels: limit})) }
	}},

	fileSize("particle MaxBytes", effect(1, ""), func(fsys fs.FS, limit int64) error {
		return failure(particle.Load(fsys, "f", &particle.Options{MaxBytes: limit}))
	}),
	{row: "particle MaxBytes #embedded", small: 8000, cost: dearWithin, memory: 8, feed: reading(func(n int) string {
		return effect(1, `textureImageData="`+base64.StdEncoding.EncodeToString(bomb(picture(1), n))+`";`)
	}, func(data []byte, limit int) error {
		return failure(particle.Load(files("f", string(data)), "f", &particle.Options{MaxBytes: int64(limit)}))
	})},
	{row: "particle MaxParticles", small: 9, feed: calling(func(n, limit int) error {
		return failure(particle.Parse("f", []byte(effect(n, "")), &particle.Options{MaxParticles: limit}))
	})},
	{row: "particle MaxPixels", small: 99, feed: withPicture(effect(1, "textureFileName=p.pvr;"), func(fsys fs.FS, limit int) error {
		return failure(particle.Load(fsys, "f", &particle.Options{MaxPixels: limit}))
	})},

	fileSize("pack.Limits MaxBytes", picture(1), func(fsys fs.FS, limit int64) error { return build(fsys, pack.Limits{MaxBytes: limit}, "f") }),
	fileSize("pack.Limits MaxBytes #project", `{"copraPack":1}`, func(fsys fs.FS, limit int64) error {
		return failure(pack.LoadProject(fsys, "f", &pack.ProjectOptions{Limits: pack.Limits{MaxBytes: limit}}))
	}),
	{row: "pack.Limits MaxSprites", small: 9, cost: dearWithin, memory: 128, feed: packing(1, func(limit int) pack.Limits { return pack.Limits{MaxSprites: limit} })},
	{row: "pack.Limits MaxPixels", small: 2000, rough: true, feed: withPicture("", func(fsys fs.FS, limit int) error {
		return build(fsys, pack.Limits{MaxPixels: limit}, "p.pvr")
	})},
	{row: "pack.Limits MaxTotalPixels", small: 1 << 16, cost: dearPast, memory: 4, rough: true, feed: packing(64, func(limit int) pack.Limits {
		return pack.Limits{MaxTotalPixels: int64(limit)}
	})},
	{row: "pack A sheet's side", feed: setting("max-size")},
	{row: "pack A padding, margin, extrusion, divisor or scale #padding", feed: setting("padding")},
	{row: "pack A padding, margin, extrusion, divisor or scale #scale", feed: setting("scale")},
}

func inCCZ(content string, size int) string {
	header := binary.BigEndian.AppendUint32([]byte("CCZ!\x00\x00\x00\x02\x00\x00\x00\x00"), uint32(size))
	return string(deflate.Zlib(header, []byte(content), deflate.Options{}))
}

func decodeWithin(data []byte, limit int) error {
	return failure(texture.Decode("f", data, &texture.Options{MaxBytes: int64(limit)}))
}

func decodePixels(data []byte, limit int) error {
	return failure(texture.Decode("f", data, &texture.Options{MaxPixels: limit}))
}

// withPicture feeds the file "f" beside a "p.pvr" of n pixels.
func withPicture(text string, load func(fsys fs.FS, limit int) error) feeder {
	return func(_ *testing.T, n, limit int) func() error {
		fsys := files("f", text, "p.pvr", picture(n))
		return func() error { return load(fsys, limit) }
	}
}

func parseFrames(data []byte, limit int) error {
	return failure(atlas.Parse("f", data, &atlas.Options{MaxFrames: limit}))
}

func sheetWarnings(data []byte, opts *atlas.Options) error {
	sheet, err := atlas.Parse("f", data, opts)
	if err != nil {
		return err
	}
	return warned(sheet.Warnings)
}

func effect(particles int, more string) string {
	return fmt.Sprintf("{maxParticles=%d;particleLifespan=1;duration=-1;emitterType=0;%s}", particles, more)
}

func build(fsys fs.FS, limits pack.Limits, input string) error {
	return failure(pack.Build(context.Background(), fsys, &pack.Project{Inputs: []string{input}, Data: "out.plist", Mode: pack.Fast, Limits: limits}))
}

// packing feeds n pixels, as opaque squares of the given side.
func packing(side int, limits func(int) pack.Limits) feeder {
	return func(_ *testing.T, n, limit int) func() error {
		square := &image.NRGBA{Pix: bytes.Repeat([]byte{255}, 4*side*side), Stride: 4 * side, Rect: image.Rect(0, 0, side, side)}
		p := &pack.Project{Data: "out.plist", Mode: pack.Fast, Limits: limits(limit), Sprites: make([]pack.Sprite, n/side/side)}
		for i := range p.Sprites {
			p.Sprites[i] = pack.Sprite{Name: strconv.Itoa(i), Image: square}
		}
		return func() error { return failure(pack.Build(context.Background(), files(), p)) }
	}
}

func setting(flag string) feeder {
	return calling(func(n, _ int) error {
		p := &pack.Project{Data: "out.plist", Inputs: []string{"nowhere"}}
		if err := p.Set(flag, strconv.Itoa(n)); err != nil {
			return err
		}
		return failure(pack.Build(context.Background(), files(), p))
	})
}
