package studio

import (
	"image"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/respath"
)

var blotches = map[string]*image.NRGBA{"red.png": redBlotch, "more/green.png": greenBlotch, "蓝 blue.png": blueBlotch}

func blotchFolder(t *testing.T) folder {
	t.Helper()
	f := newFolder(t)
	for name, img := range blotches {
		f.write("art/"+name, string(pngOf(t, img)))
	}
	return f
}

func (f folder) has(name string) bool { return respath.IsFile(os.DirFS(f.dir), name) }

func (p *tab) packAndSave(sheet string) {
	p.t.Helper()
	p.click("@Pack and save")
	p.says(".toast", sheet)
	p.see(".sheet")
}

func TestPackingAFolderShowsOccupancyAndWritesWhatItShowed(t *testing.T) {
	f := blotchFolder(t)
	p := openStudio(f, "")
	p.click(".starter:has(.icon-sheet)")
	p.says(`[data-fact="Frames"]`, "3")
	p.fill("@Padding", "lots"+kb.Enter)
	p.see(`.diagnostic[data-code="bad-setting"]`)
	p.wait("%s.disabled", element("@Pack and save"))
	p.fill("@Padding", "4"+kb.Enter)
	p.pick("@Sides", "Powers of two")
	p.click("@Square sheets")
	p.pick("@Data format", "json-hash")
	p.says("@Sheet name", "art.json")
	p.says(".packer-files", "art.json")
	p.says(`[data-fact="Size"]`, "128 × 128")
	shown := eval[float64](p, "Number(%s.ariaValueNow)", element("@Occupancy"))
	if f.has("art.json") || f.has("art.png") {
		t.Error("the preview wrote a file")
	}

	p.packAndSave("art.json")
	f.wantFrames("art.json", blotches)
	const want = (50*30 + 40*40 + 20*62) / (128.0 * 128)
	if got := kinds.Occupancy(f.sheet("art.json"), 0); got != want || shown != 100*want {
		t.Errorf("occupancy is %v and was shown as %v%%, want %v", got, shown, want)
	}
}

func TestPackingAFolderFromOutside(t *testing.T) {
	f, art := newFolder(t), blotchFolder(t)
	p := openStudio(f, "")
	p.click(".starter:has(.icon-sheet)")
	p.says(".packer .empty", "no images")
	p.do(chromedp.SetUploadFiles(chromedp.CSS(".packer input[type=file]"), []string{art.path("art")}))
	p.says(`[data-fact="Frames"]`, "3")
	p.packAndSave("art.plist")
	f.wantFrames("art.plist", blotches)
}

func TestPackingReplacesOnlyWhatThePreviewShowed(t *testing.T) {
	c := newClient(blotchFolder(t), nil)
	job := fields{"folder": "art", "data": "s.plist"}
	c.call("pack.try", "", job)
	theirs := string(pngOf(t, greenBlotch))
	c.write("s.png", theirs)
	c.refused("conflict", "pack.apply", "s.plist", job)
	if trial := string(c.call("pack.try", "", job)); !strings.Contains(trial, `"replaces":true`) || c.state.Dirty || c.read("s.png") != theirs {
		t.Errorf("the trial is %s, the state %+v", trial, c.state)
	}
}

func TestPackingStaysInsideTheFolder(t *testing.T) {
	f := blotchFolder(t)
	c := newClient(folder{t, f.path("art/more")}, nil)
	c.refused("outside-root", "pack.try", "", fields{"folder": "..", "data": "s.plist"})
	c.refused("outside-root", "pack.try", "", fields{"folder": ".", "data": "../s.plist"})
	c.refused("outside-root", "pack.apply", "s.plist", fields{"folder": ".", "data": "s.plist", "flags": [][]string{{"sheet", "../s.png"}}})
}

func TestBroughtImagesAreLimited(t *testing.T) {
	c := newClient(newFolder(t), nil)
	header := append([]byte{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40, 0, 0x30, 32, 8}, make([]byte, 64)...) // a TGA of 16384 × 12288
	c.refused("too-large", "pack.bring", "", []fields{{"name": "huge.tga", "data": header}})
}

func TestSampleFolderIsPacked(t *testing.T) {
	f := sampleArt(t)
	hero := f.sheet("sheets/hero.plist")
	for i := range hero.Frames {
		f.write("art/hero/"+hero.Frames[i].Name, string(pngOf(t, hero.Cut(&hero.Frames[i]))))
	}
	p := openStudio(f, "")
	p.click(".starter:has(.icon-sheet)")
	p.says("@Sheet name", "art/hero.plist")
	p.fill("@Sheet name", "sheets/hero.plist"+kb.Enter)
	p.see(`[data-fact="Not moved"]`)
	p.shootAll("pack")
}
