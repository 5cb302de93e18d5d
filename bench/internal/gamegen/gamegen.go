// Package gamegen makes a cocos game with its C++ code, for benchmarks.
package gamegen

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/copra-kit/copra/bench/internal/measure"
)

const (
	// FramesPerSheet is how many frames each sheet has.
	FramesPerSheet = 12
	linesPerSheet  = 80
	sheetsPerFile  = 5
	// FaultEvery is the number of sheets of which one is named with a slip in one frame, and in the wrong case.
	FaultEvery = 100
)

// Write writes sheets with their textures into dir/Resources, and C++ that
// uses them into dir/Classes. It returns the plists.
func Write(dir string, sheets int) (plists []string) {
	write := func(name string, data []byte) {
		measure.Check(os.MkdirAll(filepath.Dir(name), 0o777))
		measure.Check(os.WriteFile(name, data, 0o666))
	}
	pixels := texture()
	var code strings.Builder
	for i := range sheets {
		stem := filepath.Join(dir, "Resources", sheetName(i))
		write(stem+".plist", sheet(i))
		// Bytes after the end make each file differ, without encoding thousands.
		write(stem+".png", fmt.Appendf(pixels[:len(pixels):len(pixels)], "%d", i))
		plists = append(plists, stem+".plist")
		if writeCode(&code, i); i%sheetsPerFile == sheetsPerFile-1 {
			write(filepath.Join(dir, "Classes", fmt.Sprintf("part%d/Unit%d.cpp", i/250, i)), []byte(code.String()))
			code.Reset()
		}
	}
	return plists
}

func sheetName(i int) string { return fmt.Sprintf("units/group%d/unit%d", i/50, i) }

func texture() []byte {
	img := image.NewNRGBA(image.Rect(0, 0, 128, 96))
	for i := range img.Pix {
		img.Pix[i] = uint8(i * i >> 19) // bands, which compress about as well as flat art
	}
	var out bytes.Buffer
	measure.Check(png.Encode(&out, img))
	return out.Bytes()
}

// sheet is laid out as TexturePacker writes format 2.
func sheet(i int) []byte {
	out := []byte(`<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple Computer//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
    <dict>
        <key>frames</key>
        <dict>
`)
	for f := range FramesPerSheet {
		out = fmt.Appendf(out, `            <key>unit%d_walk_%02d.png</key>
            <dict>
                <key>frame</key>
                <string>{{%d,%d},{30,28}}</string>
                <key>offset</key>
                <string>{-2,1}</string>
                <key>rotated</key>
                <%t/>
                <key>sourceColorRect</key>
                <string>{{3,5},{30,28}}</string>
                <key>sourceSize</key>
                <string>{40,40}</string>
            </dict>
`, i, f, f%4*32, f/4*32, f%3 == 0)
	}
	return fmt.Appendf(out, `        </dict>
        <key>metadata</key>
        <dict>
            <key>format</key>
            <integer>2</integer>
            <key>size</key>
            <string>{128,96}</string>
            <key>textureFileName</key>
            <string>unit%d.png</string>
        </dict>
    </dict>
</plist>
`, i)
}

func writeCode(code *strings.Builder, i int) {
	start := code.Len()
	file, frame := sheetName(i), "walk"
	if i%FaultEvery == 0 {
		file, frame = strings.ToUpper(file), "wlak"
	}
	fmt.Fprintf(code, `// Unit%[1]d walks, and once used "old/unit%[1]d.png".
bool Unit%[1]d::init() {
    SpriteFrameCache::getInstance()->addSpriteFramesWithFile("%[2]s.plist");
    _body = Sprite::createWithSpriteFrameName("unit%[1]d_%[3]s_00.png");
    _shadow = Sprite::createWithSpriteFrameName("unit%[1]d_walk_11.png");
    for (int i = 0; i < 12; i++) {
        _frames.pushBack(cache->getSpriteFrameByName(StringUtils::format("unit%[1]d_walk_%%02d.png", i)));
    }
    CCLOG("unit %%d is ready at %%f", %[1]d, getPositionX());
    return true;
}
`, i, file, frame)
	for line := strings.Count(code.String()[start:], "\n"); line < linesPerSheet; line += 3 {
		fmt.Fprintf(code, "void Unit%d::step%d(float dt) {\n    _body->setPosition(_body->getPosition() + _speed * dt); /* move */\n}\n", i, line)
	}
}
