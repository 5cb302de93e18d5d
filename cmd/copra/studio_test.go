//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestStudioSavesNothingOnAFullDisk(t *testing.T) {
	dir := game(t)
	before := readTree(t, dir)
	p := copra(t, dir, noRoom, "studio . --no-open")
	p.Stdout = nil
	stdout, err := p.StdoutPipe()
	must(t, err)
	must(t, p.Start())
	var address, token string
	for lines := bufio.NewScanner(stdout); token == "" && lines.Scan(); {
		address, token, _ = strings.Cut(strings.TrimSpace(lines.Text()), "/?")
	}
	must(t, stdout.Close()) // as head would; the studio serves on
	call := func(action, args string) string {
		response, err := http.Post(address+"/api/"+action+"?file=things.ini&"+token, "application/json", strings.NewReader(args))
		must(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		must(t, err)
		return string(body)
	}

	call("source.setLine", `{"line": 2, "text": "Size = 3"}`)
	if answer := call("save", "{}"); !strings.Contains(answer, `"code":"io"`) || !strings.Contains(answer, "file too large") {
		t.Errorf("saving gave %s", answer)
	}
	must(t, p.Process.Signal(os.Interrupt))
	if err := p.Wait(); err != nil || !strings.Contains(p.stderr.String(), "not saved: things.ini") {
		t.Errorf("Ctrl-C gave %v, and:\n%s", err, &p.stderr)
	}
	wantTree(t, dir, before)
}

func TestStudioLeavesNoHalfSample(t *testing.T) {
	dir := t.TempDir()
	checkRefusal(t, copra(t, dir, littleRoom, "studio --no-open"))
	wantTree(t, dir, tree{".": aFolder})
}
