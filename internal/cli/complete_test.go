package cli

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// complete returns what the shell is offered for the last word of a line, and the directive that follows.
func complete(t *testing.T, line string) (offers []string, directive string) {
	var stdout bytes.Buffer
	newApp(nil, &stdout, io.Discard).run(t.Context(), append([]string{"__complete"}, strings.Split(line, " ")...))
	offers = strings.Split(strings.TrimSpace(stdout.String()), "\n")
	return offers[:len(offers)-1], offers[len(offers)-1]
}

func TestCompletion(t *testing.T) {
	const files, nothing, folders, noSpace = ":0", ":4", ":16", ":6"
	enterSample(t)
	for line, want := range map[string]string{
		"unpack ":                       files,
		"unpack a ":                     nothing,
		"unpack a -o ":                  folders,
		"pack a b ":                     files,
		"pack a --padding ":             nothing,
		"pack a --trim-mode cr":         "crop cropkeeppos " + nothing,
		"pack a --pack-mode ":           "Fast Good Best " + nothing,
		"check ":                        folders,
		"check --engine ":               "cocos other " + nothing,
		"world bake ":                   files,
		"render a --background tra":     "transparent " + nothing,
		"particle new sn":               "snow " + nothing,
		"replace sheets/icons.plist be": "berries.png " + nothing,
		"replace sheets/icons.plist berries.png ":        files,
		"replace absent.plist ":                          nothing,
		"replace - ":                                     nothing,
		"render animations/hero.plist --name walk_s":     "walk_side " + nothing,
		"render small.ini --object ":                     "A B " + nothing,
		"config get small.ini ":                          "A B " + nothing,
		"config set small.ini A ":                        "Size On Place " + nothing,
		"config set small.ini A Size ":                   nothing,
		"plist get small.plist ":                         "s n b a: " + noSpace,
		"plist get small.plist a:":                       "a:0 " + nothing,
		"plist set sheets/icons.plist metadata:textureF": "metadata:textureFileName " + nothing,
	} {
		offers, directive := complete(t, line)
		if got := strings.Join(append(offers, directive), " "); got != want {
			t.Errorf("copra %s: got %q, want %q", line, got, want)
		}
	}
}

// choiceRuns give each command with choices something to work on.
var choiceRuns = map[string][]string{
	"check": {"check fonts"}, "config get": {"config get small.ini A Size"},
	"convert": {"convert tiles.png -o out.pvr", "convert tiles.png -o out.png", "convert sheets/icons.plist -o out", "convert effects/smoke.plist -o out"},
	"pack":    {"pack tiles.png -o out.plist --repack"}, "replace": {"replace sheets/icons.plist a.png tiles.png"},
	"particle new": {"particle new fire -o -"}, "render": {"render fonts/ui.fnt --text a -o -"}, "world grid": {"world grid small.map"},
	"plist convert": {"plist convert small.plist -o out"}, "plist get": {"plist get small.plist"}, "plist set": {"plist set small.plist s 1 -o -"},
}

// What is offered for a flag must be a value that the command knows. It may still not suit the file.
func TestEveryChoiceIsKnown(t *testing.T) {
	enterSample(t)
	eachCommand(quietApp().rootCommand(), func(cmd *cobra.Command) {
		runs := choiceRuns[strings.TrimPrefix(cmd.CommandPath(), "copra ")]
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if word, _ := pflag.UnquoteUsage(f); runs == nil || word == "COLOR" || f.Name == "encoding" && cmd.Name() != "get" {
				return
			}
			for _, choice := range choicesOf(cmd, f) {
				if !slices.ContainsFunc(runs, func(run string) bool {
					code := quietApp().run(t.Context(), append(strings.Fields(run), "--"+f.Name, choice))
					return code == exitDone || code == exitProblem && cmd.Name() != "convert"
				}) {
					t.Errorf("%s refuses --%s %s", cmd.CommandPath(), f.Name, choice)
				}
			}
		})
	})
}
