package studio

import (
	"io/fs"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// What docs/studio.md promises must keep passing here, unedited.
func TestPromisedAddresses(t *testing.T) {
	f := numberedSheet(t)
	f.write("game.ini", "[Hero]\nScale = 1.5\n[Words]\nHero = Ada\n")
	f.write("关卡 1/a#b.plist", settingsPlist)
	p := openStudio(f, "%E5%85%B3%E5%8D%A1%201/a%23b.plist")
	p.see(valueRow("volume"))
	if address := p.server.URL(p.addr); !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\?token=[0-9A-Za-z]+$`).MatchString(address) || DefaultPort != 7421 {
		t.Errorf("the address is %s, and the default port %d", address, DefaultPort)
	}
	eval[any](p, "location.hash = '#/sheets/s.plist?key=run_2.png'")
	p.says(".frame-name", "run_2.png")
	eval[any](p, "location.hash = '#/game.ini?key=Words'")
	p.says("h1", "Words")

	// Once the browser has had the token, a link needs none.
	next := newTab(p.client)
	next.open("http://" + p.addr.String() + "/#/game.ini?view=source&line=2")
	next.says(".source-line.marked", "Scale = 1.5")

	views := eval[[]string](p, `import("/core/api.js").then((api) => api.call("hello"))
		.then(({views}) => Promise.all(views.map(async (view) => (await import(view)).default.id)))`)
	for _, id := range strings.Fields("animation config effect font preview sheet source texture tree world") {
		if !slices.Contains(views, id) {
			t.Errorf("the views %q lack %s", views, id)
		}
	}
}

// The actions are private to the page, but one should come or go only on purpose.
const actionNames = `
check clip.cut clip.draw clip.open clip.saveAs clip.set config.entries config.preview config.remove config.section
config.sections config.set drafts effect.applyPreset effect.bounds effect.export effect.frames effect.gif effect.new
effect.presetPicture effect.presets effect.read effect.saveAs effect.set effect.setTexture effect.texture files
font.draw font.glyph font.measure font.open hello open pack.apply pack.bring pack.draw pack.end pack.try picture poll
redo refresh restore revert save saveAs sheet.cut sheet.draw sheet.open sheet.replace show source.read source.setLine
texture.draw texture.export texture.open texture.pixel thumbnail tree.add tree.delete tree.pathAt tree.rename
tree.retype tree.rows tree.set tree.text undo world.addLand world.addPlant world.copy world.draw world.icon world.locate
world.open world.path world.pick world.probe world.remove world.restack world.set`

func TestActions(t *testing.T) {
	c := newClient(newFolder(t), nil)
	if diff := cmp.Diff(strings.Fields(actionNames), slices.Sorted(maps.Keys(actions()))); diff != "" {
		t.Errorf("the actions have changed (-want +got):\n%s", diff)
	}
	var gettable []string
	for name := range strings.FieldsSeq(actionNames) {
		if status, _, _ := c.send(c.request(http.MethodGet, "/api/"+name, nil)); status != http.StatusMethodNotAllowed {
			gettable = append(gettable, name)
		}
	}
	if want := []string{"effect.presetPicture", "effect.texture", "picture", "thumbnail"}; !slices.Equal(gettable, want) {
		t.Errorf("GET reaches %q, want only the pictures %q", gettable, want)
	}
}

func TestThePageCallsOnlyActionsThatExist(t *testing.T) {
	calls, known, found := regexp.MustCompile(`\b(?:call|doc\.ask|doc\.edit|doc\.change|imageURL|useQuery|useFrames|fetchFrames)\((?:\w+, )?"([\w.]+)"`), actions(), 0
	must(t, fs.WalkDir(page, "page", func(name string, _ fs.DirEntry, err error) error {
		source, _ := page.ReadFile(name)
		for _, call := range calls.FindAllStringSubmatch(string(source), -1) {
			if found++; known[call[1]].run == nil {
				t.Errorf("%s calls %s", name, call[1])
			}
		}
		return err
	}))
	if found < len(known)/2 {
		t.Errorf("only %d calls were recognised", found)
	}
}
