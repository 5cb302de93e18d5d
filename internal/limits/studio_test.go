package limits

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/studio"
)

var studioProbes = []probe{
	{row: "studio A request", small: 8000, cost: dearWithin, feed: func(t *testing.T, n, limit int) func() error {
		return newPage(t, folder(t), &studio.Options{MaxRequestBytes: int64(limit)}).asking("source.read", "a.ini", "{}"+strings.Repeat(" ", n-2))
	}},
	{row: "studio A file shown as source", cost: dearWithin, feed: func(t *testing.T, n, _ int) func() error {
		dir := folder(t)
		sparse(t, dir, "big.txt", "", n)
		return newPage(t, dir, nil).asking("source.read", "big.txt", "")
	}},
	{row: "studio Pixels brought from outside the folder", feed: func(t *testing.T, n, _ int) func() error {
		file := func(pixels int) string {
			return `{"name": "a.pvr", "data": "` + base64.StdEncoding.EncodeToString([]byte(picture(pixels)[:pvrHeaderSize+9])) + `"}`
		}
		return newPage(t, folder(t), nil).asking("pack.bring", "", "["+file(9)+","+file(n-9)+"]")
	}},
	{row: "studio A font's trial text", feed: func(t *testing.T, n, _ int) func() error {
		p := newPage(t, folder(t, "f.fnt", fontText+"char id=65"+glyph, "p.pvr", picture(1)), nil)
		return p.asking("font.measure", "f.fnt", repeated(`{"text": "`, "A", `"}`)(n))
	}},
	{row: "studio Objects in a preview", rough: true, feed: func(t *testing.T, n, _ int) func() error {
		config := "[A]\nChildList = Row" + strings.Repeat("#Row", n/1000-1) + "\n[Row]\nChildList = Leaf" + strings.Repeat("#Leaf", 998) + "\n[Leaf]"
		return newPage(t, folder(t, "b.ini", config), nil).asking("config.preview", "b.ini", `{"entry": "b.ini", "subject": "A", "section": "A"}`)
	}},
	{row: "studio Running previews", small: 2, feed: func(t *testing.T, n, limit int) func() error {
		p := newPage(t, folder(t, "many.plist", effect(60, "")), &studio.Options{MaxPreviews: limit})
		play := func(player, after, x int) []byte {
			return p.ask("effect.frames", "many.plist", fmt.Sprintf(`{"player": "%d", "after": %d, "count": 5, "at": {"x": %d}}`, player, after, x))
		}
		// A preview that was ended starts again where it is now, and so forgets that it moved.
		play(-1, 0, 0)
		want := play(-1, 5, 99)
		return func() error {
			for player := range n {
				play(player, 0, 0)
			}
			return heldIf(!bytes.Equal(vertices(play(0, 5, 99)), vertices(want)))
		}
	}},
	{row: "studio Undo for each file", small: 8, cost: dearPast, memory: 32, feed: func(t *testing.T, n, limit int) func() error {
		p := newPage(t, folder(t, "b.txt", "x"), &studio.Options{MaxUndoBytes: limit})
		return func() error {
			for i := range n {
				p.ask("source.setLine", "b.txt", fmt.Sprintf(`{"line": 1, "text": "%d"}`, i%2))
			}
			for range n {
				p.ask("undo", "b.txt", "")
			}
			return heldIf(!bytes.Contains(p.ask("source.read", "b.txt", ""), []byte(`"x"`)))
		}
	}},
	{row: "studio Chunks across a view of a world", memory: 32, feed: func(t *testing.T, n, _ int) func() error {
		return newPage(t, folder(t, "a.pack", string(baked(t, strip(n)))), nil).looking("a.pack", float64(n*320), 0.01)
	}},
	{row: "studio Entities in that view", memory: 128, feed: func(t *testing.T, n, _ int) func() error {
		dir := folder(t, "land.xml", "<ROOT/>", "plant.xml", repeated("<ROOT>", onePlant, "</ROOT>")(n))
		return newPage(t, dir, nil).looking("land.xml", 0, 1)
	}},
}

// page asks a studio as its page would, with no socket between them.
type page struct {
	t      *testing.T
	server *studio.Server
	token  string
}

func newPage(t *testing.T, dir string, opts *studio.Options) page {
	server, err := studio.New(dir, opts)
	check(t, err)
	t.Cleanup(func() { server.Close() })
	address, err := url.Parse(server.URL(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 80}))
	check(t, err)
	return page{t, server, address.Query().Get("token")}
}

func (p page) ask(action, file, args string) []byte {
	request := httptest.NewRequestWithContext(p.t.Context(), http.MethodPost, "http://127.0.0.1/api/"+action+"?token="+p.token+"&file="+file, strings.NewReader(args))
	request.RemoteAddr = "127.0.0.1:1"
	answer := httptest.NewRecorder()
	p.server.ServeHTTP(answer, request)
	if answer.Code != http.StatusOK && answer.Code != http.StatusRequestEntityTooLarge {
		p.t.Fatalf("%s: %d %s", action, answer.Code, answer.Body)
	}
	return answer.Body.Bytes()
}

var answeredCode = regexp.MustCompile(`"code":"([a-z-]+)"`)

// asking returns the work of one request, which fails with the first problem in the answer.
func (p page) asking(action, file, args string) func() error {
	return func() error {
		answer := p.ask(action, file, args)
		if match := answeredCode.FindSubmatch(answer); match != nil {
			return diag.Errorf(diag.Pos{}, string(match[1]), "%s", answer)
		}
		return nil
	}
}

// looking returns the work of drawing a world from above x, which is held if the details are left out.
func (p page) looking(file string, x, zoom float64) func() error {
	return func() error {
		answer := p.ask("world.draw", file, fmt.Sprintf(`{"plants": true, "camera": {"x": %g, "zoom": %g, "width": 999, "height": 99}}`, x, zoom))
		return heldIf(bytes.Contains(answer, []byte(`"detailed":false`)))
	}
}

// vertices returns the end of the binary part of an answer of frames, after any texture.
func vertices(answer []byte) []byte {
	binary, _, _ := bytes.Cut(answer, []byte(`{"textures"`))
	return binary[max(len(binary)-400, 0):]
}
