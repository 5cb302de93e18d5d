package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/testenv"
)

// jsonRuns are run in order, in a copy of the sample game, each with --json. The first word names the shape.
var jsonRuns = []string{
	"version: version",
	"convert: convert sheets/icons.plist -o icons.json",
	"unpack: unpack sheets/icons.plist -o art",
	"pack: pack art -o packed.plist",
	"replace: replace packed.plist pond.png art/berries.png",
	"font: font go.ttf --chars AV -o go.fnt",
	"render: render sheets/icons.plist -o icons.preview.png",
	"render: render sheets/icons.plist -o preview",
	"diff: diff sheets/icons.plist packed.plist",
	"diff: diff sheets fonts",
	"ls: ls sheets",
	"check: check sheets",
	"find: find berries sheets",
	"plist-lint: plist lint fonts/ui.fnt",
	"plist-get: plist get small.plist",
	"particle-stats: particle stats effects/smoke.plist --runs 1",
	"config-dump: config dump small.ini",
	"config-explain: config explain small.ini B Size",
	"config-get-string: config get small.ini A Size",
	"config-get-int: config get small.ini A Size --type int",
	"config-get-float: config get small.ini A Size --type float",
	"config-get-bool: config get small.ini A On --type bool",
	"config-get-vector: config get small.ini A Place --type vector",
	"config-get-color: config get small.ini A Place --type color",
	"config-set: config set small.ini A Size 3",
	"world-generate: world generate --size 64x64 -o made.pack",
	"world-bake: world bake small.map",
	"world-grid: world grid small.map",
	"world-path: world path small.map --from 0,0 --to 1,1",
	"world-path-scen: world path small.map --scen small.scen",
	"world-import: world import v1.export -o slot.save",
	"world-verify: world verify made.pack slot.save",

	"show-animation: show animations/hero.plist",
	"show-config: show small.ini",
	"show-effect: show effects/smoke.plist --hash",
	"show-font: show fonts/ui.fnt",
	"show-map: show map.tmx",
	"show-plant-list: show world/plant.xml",
	"show-plist: show small.plist",
	"show-save: show slot.save",
	"show-sheet: show sheets/icons.plist --hash",
	"show-sheet: show icons.json",
	"show-texture: show sheets/icons.png --hash",
	"show-tileset: show small.tsx",
	"show-world: show world",
	"show-world: show made.pack",
}

var smallFiles = map[string]string{
	"go.ttf":      string(goregular.TTF),
	"small.ini":   "[A]\nSize = 2\nOn = true\nPlace = (1, 2, 3)\n[B@A]\n",
	"small.plist": "<plist><dict><key>s</key><string/><key>n</key><integer>1</integer><key>b</key><true/><key>a</key><array><data>AA==</data></array></dict></plist>",
	"small.map":   "type octile\nheight 2\nwidth 2\nmap\n..\n..\n",
	"small.scen":  "version 1\n0 small.map 2 2 0 0 1 0 1\n",
	"small.tsx":   `<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="tiles.png" width="8" height="8"/></tileset>`,
}

// enterSample makes a copy of the sample game, with a file of every other kind, the working folder.
func enterSample(t *testing.T) {
	t.Helper()
	root, dir := testenv.ModuleRoot(t), t.TempDir()
	err := os.CopyFS(dir, assets.FS)
	for name, text := range smallFiles {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	for name, from := range map[string]string{"v1.export": "world/testdata/v1.export", "map.tmx": "tmx/testdata/infinite_csv.tmx", "tiles.png": "tmx/testdata/tiles.png"} {
		data, readErr := os.ReadFile(filepath.Join(root, from))
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

var camelCase = regexp.MustCompile(`^(\.(\$?[a-z][a-zA-Z0-9]*|\*)?|\[\])+ `)

func TestPromisedJSON(t *testing.T) {
	file := filepath.Join(testenv.ModuleRoot(t), "internal", "cli", "testdata", "promised", "json.txt")
	enterSample(t)
	var lines []string
	for _, run := range jsonRuns {
		name, args, _ := strings.Cut(run, ": ")
		for _, line := range shapeOf(t, args) {
			if !camelCase.MatchString(line) {
				t.Errorf("%s: %s is not named as the other fields are", name, line)
			}
			lines = append(lines, name+" "+line)
		}
	}
	checkPromises(t, file, lines)
}

func shapeOf(t *testing.T, args string) []string {
	var stdout, stderr bytes.Buffer
	var s shape
	a := newApp(nil, &stdout, &stderr)
	a.encodeJSON = func(w io.Writer, v any) error {
		s.add("", reflect.ValueOf(v), true, "")
		return encodeJSON(w, v)
	}
	if code := a.run(t.Context(), append(strings.Fields(args), "--json")); code > exitProblem || !json.Valid(stdout.Bytes()) {
		t.Fatalf("copra %s: exit code %d, and not one JSON value:\n%s%s", args, code, &stdout, &stderr)
	}
	if s.lines == nil { // the command wrote its JSON itself
		s.addMarshaled("", reflect.ValueOf(json.RawMessage(stdout.Bytes())), "")
	}
	return s.lines
}

func TestEveryJSONIsPromised(t *testing.T) {
	isRun := func(start string) bool {
		return slices.ContainsFunc(jsonRuns, func(run string) bool { return strings.Contains(run+" ", start) })
	}
	eachCommand(quietApp().rootCommand(), func(cmd *cobra.Command) {
		if cmd.Flag("json") != nil && !isRun(": "+strings.TrimPrefix(cmd.CommandPath(), "copra ")+" ") {
			t.Errorf("jsonRuns lacks %s", cmd.CommandPath())
		}
	})
	for _, kind := range kinds.Names() {
		if !isRun("show-" + kind + ": ") {
			t.Errorf("jsonRuns shows no %s", kind)
		}
	}
}
