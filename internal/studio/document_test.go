package studio

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func (c *client) setLine(action, file string, line int, text string) {
	c.t.Helper()
	c.call(strings.TrimSpace("source.setLine "+action), file, fields{"line": line, "text": text})
}

// shows checks a file as the editor has it.
func (c *client) shows(file, want string) {
	c.t.Helper()
	if got := decode[struct{ Text string }](c.t, c.call("source.read", file, nil)).Text; got != want {
		c.t.Errorf("%s is %q, want %q", file, got, want)
	}
}

func TestEditsStayOffTheDiskUntilSaved(t *testing.T) {
	const before = "\ufeff[A]\r\nk = 1\r\n"
	c := newClient(newFolder(t, "游戏 1/a.INI", before), nil)
	c.setLine("", "游戏 1/a.INI", 1, "[B]\nj = 2")
	if !c.state.Dirty || c.read("游戏 1/a.INI") != before || !slices.Equal(c.server.Unsaved(), []string{"游戏 1/a.INI"}) {
		t.Errorf("before the save: %+v, unsaved %q", c.state, c.server.Unsaved())
	}
	c.call("save", "游戏 1/a.INI", nil)
	if got := c.read("游戏 1/a.INI"); c.state.Dirty || got != "\ufeff[B]\r\nj = 2\r\nk = 1\r\n" {
		t.Errorf("after it: %+v, %q", c.state, got)
	}
}

func TestUndoRedoAndRevert(t *testing.T) {
	c := newClient(newFolder(t, "a.ini", "0"), nil)
	c.setLine("", "a.ini", 1, "1")
	c.setLine("drag", "a.ini", 1, "2")
	c.setLine("drag", "a.ini", 1, "3")
	for _, step := range []string{"undo 1", "undo 0", "undo 0", "redo 1", "redo 3", "redo 3", "revert 0", "undo 3", "save 3", "undo 1", "redo 3"} {
		action, want, _ := strings.Cut(step, " ")
		c.call(action, "a.ini", nil)
		if c.shows("a.ini", want); c.state.Dirty != (want != c.read("a.ini")) {
			t.Errorf("after %s: %+v", step, c.state)
		}
	}
}

func TestHistoryIsLimited(t *testing.T) {
	c := newClient(newFolder(t, "a.ini", "0000"), &Options{MaxUndoBytes: 8})
	for i := 1; i <= 5; i++ {
		c.setLine("", "a.ini", 1, fmt.Sprintf("%04d", i))
	}
	for c.state.CanUndo {
		c.call("undo", "a.ini", nil)
	}
	c.shows("a.ini", "0003")
}

func TestSavingOverAChangeIsRefused(t *testing.T) {
	for name, change := range map[string]func(folder){
		"rewritten": func(f folder) { f.write("a.ini", "theirs") },
		"deleted":   func(f folder) { must(t, os.Remove(f.path("a.ini"))) },
		"with its size and time kept": func(f folder) {
			info, _ := os.Stat(f.path("a.ini"))
			f.write("a.ini", "OLD")
			must(t, os.Chtimes(f.path("a.ini"), info.ModTime(), info.ModTime()))
		},
	} {
		c := newClient(newFolder(t, "a.ini", "old"), nil)
		c.setLine("", "a.ini", 1, "mine")
		change(c.folder)
		c.call("refresh", "a.ini", nil)
		c.refused("conflict", "save", "a.ini", nil)
		if data, _ := os.ReadFile(c.path("a.ini")); string(data) == "mine" {
			t.Errorf("%s: it was overwritten", name)
		}
		c.call("save", "a.ini", fields{"force": true})
		if got := c.read("a.ini"); got != "mine" {
			t.Errorf("%s: a forced save left %q", name, got)
		}
	}
}

func TestAnEditNeverUndoesAChangeNotYetSeen(t *testing.T) {
	c := newClient(campfireFolder(t), nil)
	c.call("effect.read", campfire, nil)
	theirs := c.read(campfire) + "<!-- theirs -->\n"
	c.write(campfire, theirs)
	c.refused("reloaded", "effect.set", campfire, speed(1))
	c.call("effect.set", campfire, speed(1))
	c.call("save", campfire, nil)
	if changed := changedLines(theirs, c.read(campfire)); len(changed) != 1 {
		t.Errorf("changed lines: %q", changed)
	}
}

func TestFilesOfOneEditAreSavedTogetherOrNotAtAll(t *testing.T) {
	c := newClient(campfireFolder(t), nil)
	before := c.read(campfire)
	c.call("effect.setTexture", campfire, fields{"name": "new.png", "data": lopsided(t, 8, 8)})
	if listed := string(c.call("files", "", nil)); !strings.Contains(listed, "effects/new.png") {
		t.Errorf("the unsaved image is not listed: %s", listed)
	}
	c.write("effects/new.png", "someone else's")
	c.refused("conflict", "save", campfire, nil)
	if c.read(campfire) != before || c.read("effects/new.png") != "someone else's" {
		t.Error("a refused save wrote a file")
	}
	c.call("undo", campfire, nil)
	if unsaved := c.server.Unsaved(); len(unsaved) > 0 {
		t.Errorf("undo left %q", unsaved)
	}
}

func TestAFailedSaveKeepsTheWork(t *testing.T) {
	c := newClient(newFolder(t, "a.ini", "old", "b.ini", "other"), nil)
	c.setLine("", "a.ini", 1, "mine")
	must(t, os.Chmod(c.path("a.ini"), 0o444))
	c.refused("io", "save", "a.ini", nil)
	c.refused("conflict", "saveAs", "a.ini", fields{"name": "b.ini"})
	c.call("saveAs", "a.ini", fields{"name": "new/c.ini"})
	if got := c.read("a.ini") + c.read("b.ini") + c.read("new/c.ini"); got != "oldothermine" {
		t.Errorf("the files hold %q", got)
	}
}

func TestRestoredWorkStillNoticesAChange(t *testing.T) {
	first := newClient(newFolder(t, "a.ini", "old"), nil)
	first.setLine("", "a.ini", 1, "mine")
	drafts := decode[[]rescued](t, first.call("drafts", "", fields{"instance": first.server.instance}))
	first.stop()
	first.write("a.ini", "theirs")

	second := newClient(first.folder, nil)
	second.refused("bad-request", "drafts", "", fields{"instance": first.server.instance})
	second.call("restore", drafts[0].Document, drafts[0])
	second.shows("a.ini", "mine")
	second.refused("conflict", "save", "a.ini", nil)
}
