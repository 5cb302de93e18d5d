package atlas_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

func TestJSONAsExportersAndGamesWriteIt(t *testing.T) {
	sheet := parse(t, `{"frames": [
		{"filename": "", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}},
		{"frame": {"x": 8, "y": 0, "w": 8, "h": 8}}],
	"animations": {"own": {"speed": 2}, "numbers": [0, 1]},
	"meta": {"size": {"w": "16", "h": "8"}, "frameTags": [{"name": "blink", "from": 0, "to": 1}], "slices": [
		{"name": "hitbox", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 1, "w": 2, "h": 2}}]},
		{"name": "feet", "keys": [{"frame": 0, "bounds": {"x": 2, "y": 6, "w": 4, "h": 2}, "pivot": {"x": 2, "y": 2}}]}]}}`)
	if len(sheet.Warnings) > 0 || sheet.Pages[0].Size != image.Pt(16, 8) {
		t.Errorf("got %v and the size %v", sheet.Warnings, sheet.Pages[0].Size)
	}
	if len(sheet.Animations) != 1 || fmt.Sprint(sheet.Animations[0].Frames) != "[0 1]" {
		t.Errorf("the animations are %v, want only the tag", sheet.Animations)
	}
	if anchor := sheet.Frames[1].Anchor; anchor == nil || *anchor != geom.V(0.5, 1) {
		t.Errorf("the anchor is %v, want that of the second slice", anchor)
	}
}

func TestAJSONNumberThatIsNoneIsNotReadAsZero(t *testing.T) {
	for entry, code := range map[string]string{
		`"frame": {"x": null, "y": 0, "w": 8, "h": 8}`:                                       "bad-frame",
		`"frame": {"x": 0, "y": 0, "width": 8, "height": 8}`:                                 "bad-frame",
		`"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "spriteSourceSize": {"x": 1, "y": null}`: "bad-geometry",
	} {
		if got := parse(t, `{"frames": {"a": {`+entry+`}}}`).Warnings; len(got) != 1 || got[0].Code != code {
			t.Errorf("%s: got %v, want %s", entry, got, code)
		}
	}
}

func TestAnErrorPointsAtATrailingComma(t *testing.T) {
	_, err := atlas.Parse("a.json", []byte("{\"frames\": [{\"frame\": {}},\n]}"), nil)
	if got := diag.From(err); len(got) != 1 || got[0].Code != "bad-json" || got[0].Excerpt[got[0].Caret] != ',' {
		t.Errorf("got %v", err)
	}
}
