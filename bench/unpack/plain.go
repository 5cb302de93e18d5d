package main

import (
	"bufio"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"howett.net/plist"

	"github.com/copra-kit/copra/bench/internal/measure"
)

type plainFrame struct {
	Frame      string `plist:"frame"`
	Offset     string `plist:"offset"`
	SourceSize string `plist:"sourceSize"`
	Rotated    bool   `plist:"rotated"`
}

// unpackPlainly is the unpacker that one would write first, for format 2 and PNG alone.
func unpackPlainly(game, out string) {
	for _, file := range measure.Must(filepath.Glob(filepath.Join(game, "*.plist"))) {
		var sheet struct {
			Frames   map[string]plainFrame `plist:"frames"`
			Metadata struct {
				Texture string `plist:"textureFileName"`
			} `plist:"metadata"`
		}
		measure.Must(plist.Unmarshal(measure.Must(os.ReadFile(file)), &sheet))
		texture, _ := readPNG(filepath.Join(game, sheet.Metadata.Texture)).(*image.NRGBA)
		dir := filepath.Join(out, strings.TrimSuffix(filepath.Base(file), ".plist"))
		measure.Check(os.MkdirAll(dir, 0o777))
		for name, frame := range sheet.Frames {
			f := measure.Must(os.Create(filepath.Join(dir, name)))
			w := bufio.NewWriter(f)
			measure.Check(png.Encode(w, cutPlainly(texture, frame)))
			measure.Check(w.Flush())
			measure.Check(f.Close())
		}
	}
}

func cutPlainly(texture *image.NRGBA, frame plainFrame) image.Image {
	var x, y, w, h, sourceW, sourceH int
	var offsetX, offsetY float64
	measure.Must(fmt.Sscanf(frame.Frame, "{{%d,%d},{%d,%d}}", &x, &y, &w, &h))
	measure.Must(fmt.Sscanf(frame.SourceSize, "{%d,%d}", &sourceW, &sourceH))
	measure.Must(fmt.Sscanf(frame.Offset, "{%g,%g}", &offsetX, &offsetY))
	left, top := int(float64(sourceW-w)/2+offsetX), int(float64(sourceH-h)/2-offsetY)
	sprite := image.NewNRGBA(image.Rect(0, 0, sourceW, sourceH))
	if !frame.Rotated {
		draw.Draw(sprite, image.Rect(left, top, left+w, top+h), texture, image.Pt(x, y), draw.Src)
		return sprite
	}
	for j := range h {
		for i := range w {
			sprite.SetNRGBA(left+i, top+j, texture.NRGBAAt(x+h-1-j, y+i))
		}
	}
	return sprite
}

func readPNG(file string) image.Image {
	f := measure.Must(os.Open(file))
	defer f.Close()
	return measure.Must(png.Decode(bufio.NewReader(f)))
}
