package respath

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/diag"
)

func TestFindPrefersAnyExactNameToAnotherCase(t *testing.T) {
	game := fstest.MapFS{"Res/ui/Play.png": {}, "other/play.png": {}}
	for _, c := range []struct {
		names []string
		want  string
	}{
		{[]string{"Res/ui/play.png", "other/play.png"}, "other/play.png true"},
		{[]string{"gone.png", "res/UI/play.png"}, "Res/ui/Play.png false"},
		{[]string{"res/ui"}, " false"},
	} {
		if file, exact := Find(game, c.names...); fmt.Sprint(file, " ", exact) != c.want {
			t.Errorf("%v: got %q, %v", c.names, file, exact)
		}
	}
}

func TestWrongCaseShowsThePartThatDiffers(t *testing.T) {
	for ref, want := range map[string]string{"play.png": `"Play.png"`, `..\UI\Play.png`: `"ui/Play.png"`, "ui/Play.png": `"Res/ui/Play.png"`} {
		if got := WrongCase(diag.Pos{}, ref, "Res/ui/Play.png"); !strings.Contains(got.Message, "spelled "+want) {
			t.Errorf("%s: %s", ref, got.Message)
		}
	}
}
