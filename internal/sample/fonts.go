package main

import (
	"image/color"
	"os"
	"path/filepath"

	"golang.org/x/image/font/gofont/gobold"

	"github.com/copra-kit/copra/internal/fontgen"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/texture"
)

// simplifiedChinese is that face's index in Noto's collection.
const simplifiedChinese = 2

// fonts holds ASCII and the characters that the game's locale file uses.
func fonts(dir, chinesePath string) (files, error) {
	locale, err := os.ReadFile(filepath.Join(dir, "config", "locale.ini"))
	if err != nil {
		return nil, err
	}
	collection, err := os.ReadFile(chinesePath)
	if err != nil {
		return nil, err
	}
	chinese, err := fontgen.ParseTypeface(chinesePath, collection, simplifiedChinese)
	if err != nil {
		return nil, err
	}
	latin, err := fontgen.ParseTypeface("Go Bold", gobold.TTF, 0)
	if err != nil {
		return nil, err
	}
	font, page, err := fontgen.Make([]*fontgen.Typeface{latin, chinese}, fontgen.Options{
		Size: 22, Chars: fontgen.ASCII + string(locale), Image: "ui.png", Outline: 2, OutlineColor: color.RGBA{0x33, 0x22, 0x2e, 0xff},
	})
	if err != nil {
		return nil, err
	}
	if len(font.Warnings) > 0 {
		return nil, font.Warnings
	}
	fnt, _, err := font.Encode(label.BMFontText)
	if err != nil {
		return nil, err
	}
	png, err := texture.Encode(page, nil)
	return files{"fonts/ui.fnt": fnt, "fonts/ui.png": png}, err
}
