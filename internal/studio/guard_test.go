package studio

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestListensOnLoopbackOnly(t *testing.T) {
	first, err := Listen(0)
	must(t, err)
	defer first.Close()
	second, err := Listen(0) // the default port is taken by now
	must(t, err)
	defer second.Close()
	for _, listener := range []net.Listener{first, second} {
		if addr, _ := listener.Addr().(*net.TCPAddr); !addr.IP.IsLoopback() {
			t.Errorf("listening on %v", addr)
		}
	}
	taken, _ := second.Addr().(*net.TCPAddr)
	if third, err := Listen(taken.Port); err == nil {
		t.Errorf("asked for a taken port, it listens on %v", third.Addr())
	}
}

// The requests go straight to the handler, so the names in them are never dialled.
func TestGuard(t *testing.T) {
	c, other := newClient(sampleFolder(t), nil), newClient(newFolder(t), nil)
	if len(c.server.token) < 26 || c.server.token == other.server.token {
		t.Errorf("the tokens are %q and %q", c.server.token, other.server.token)
	}
	header := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	for name, tc := range map[string]struct {
		change func(*http.Request)
		want   int
	}{
		"the page itself":     {header("Origin", "http://"+c.addr.String()), http.StatusOK},
		"by name":             {func(r *http.Request) { r.Host = strings.Replace(r.Host, "127.0.0.1", "localhost", 1) }, http.StatusOK},
		"no token":            {func(r *http.Request) { setToken(r, "") }, http.StatusUnauthorized},
		"another run's token": {func(r *http.Request) { setToken(r, other.server.token) }, http.StatusUnauthorized},
		"another machine":     {func(r *http.Request) { r.RemoteAddr = "192.0.2.1:1234" }, http.StatusForbidden},
		"another host name":   {func(r *http.Request) { r.Host = strings.Replace(r.Host, "127.0.0.1", "localhost.example", 1) }, http.StatusForbidden},
		"another port's page": {header("Origin", "http://"+other.addr.String()), http.StatusForbidden},
		"a sandboxed page":    {header("Origin", "null"), http.StatusForbidden},
		"a neighbour's image": {header("Sec-Fetch-Site", "same-site"), http.StatusForbidden},
		"another site":        {header("Sec-Fetch-Site", "cross-site"), http.StatusForbidden},
	} {
		for _, route := range []string{"GET /index.html", "GET /main.js", "GET /api/thumbnail?file=sheets/hero.png", "POST /api/save?file=" + campfire} {
			method, target, _ := strings.Cut(route, " ")
			r, w := c.request(method, target, nil), httptest.NewRecorder()
			r.RemoteAddr = "127.0.0.1:1234"
			tc.change(r)
			if c.server.ServeHTTP(w, r); w.Code != tc.want {
				t.Errorf("%s, %s: status %d, want %d", name, route, w.Code, tc.want)
			}
		}
	}
	if status, _, _ := c.send(c.request(http.MethodGet, "/api/save?file="+campfire, nil)); status != http.StatusMethodNotAllowed {
		t.Errorf("saving by GET: status %d", status)
	}
}

func TestTheAddressGivesACookieForThePageAlone(t *testing.T) {
	c := newClient(sampleFolder(t), nil)
	r := c.request(http.MethodGet, "/", nil)
	r.Header.Set("Sec-Fetch-Site", "cross-site") // a link in a web terminal
	status, header, _ := c.send(r)
	cookie, err := http.ParseSetCookie(header.Get("Set-Cookie"))
	if err != nil || status != http.StatusOK || !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode {
		t.Fatalf("status %d, cookie %v, %v", status, cookie, err)
	}
	if policy := header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'self'") {
		t.Errorf("the policy is %q", policy)
	}
	for route, want := range map[string]int{
		"GET /":        http.StatusOK,
		"GET /main.js": http.StatusOK,
		"GET /api/thumbnail?file=sheets/hero.png":   http.StatusUnauthorized,
		"GET /%61pi/thumbnail?file=sheets/hero.png": http.StatusUnauthorized,
		"POST /api/hello":                           http.StatusUnauthorized,
	} {
		method, target, _ := strings.Cut(route, " ")
		r := c.request(method, target, nil)
		setToken(r, cookie.Value)
		if status, _, _ := c.send(r); status != http.StatusUnauthorized {
			t.Errorf("%s with the cookie's value as the token: status %d", route, status)
		}
		r.AddCookie(cookie)
		if status, _, _ := c.send(r); status != want {
			t.Errorf("%s with the cookie: status %d, want %d", route, status, want)
		}
	}
}

func TestNothingLeavesTheFolder(t *testing.T) {
	both := newFolder(t, "outside/a.ini", "[Outside]\n", "game/b.ini", "[B]\n", "game/.git/config", "[core]\n")
	c := newClient(folder{t, both.path("game")}, nil)
	for link, target := range map[string]string{"file.ini": "../outside/a.ini", "dir": both.path("outside"), "dangling.ini": "../outside/new.ini", "inner.ini": "b.ini"} {
		if err := os.Symlink(target, c.path(link)); err != nil {
			t.Skipf("no symbolic links here: %v", err)
		}
	}
	for _, name := range []string{"../outside/a.ini", `..\outside\a.ini`, "x/../../outside/a.ini", filepath.ToSlash(both.path("outside/a.ini")), "file.ini", "dir/a.ini", "dir/new/c.ini", "dangling.ini"} {
		c.refused("outside-root", "source.read", name, nil)
		c.refused("outside-root", "source.setLine", name, fields{"line": 1, "text": "x"})
		c.refused("outside-root", "saveAs", "b.ini", fields{"name": name, "force": true})
		c.refused("outside-root", "restore", "b.ini", fields{"name": name, "data": []byte("x")})
	}
	c.refused("bad-name", "saveAs", "b.ini", fields{"name": ".git/config", "force": true})
	if listed := string(c.call("files", "", nil)); strings.Contains(listed, "file.ini") || strings.Contains(listed, "a.ini") {
		t.Errorf("listed: %s", listed)
	}

	// A link within the folder is followed, until it is turned outwards under an unsaved edit.
	c.call("source.setLine", "inner.ini", fields{"line": 1, "text": "[C]"})
	c.call("save", "inner.ini", nil)
	c.call("source.setLine", "inner.ini", fields{"line": 1, "text": "[D]"})
	must(t, os.Rename(c.path("file.ini"), c.path("inner.ini")))
	c.refused("outside-root", "save", "inner.ini", fields{"force": true})

	if entries, _ := os.ReadDir(both.path("outside")); len(entries) != 1 || both.read("outside/a.ini") != "[Outside]\n" || c.read("b.ini") != "[C]\n" {
		t.Errorf("outside are %v, and b.ini is %q", entries, c.read("b.ini"))
	}
}

func TestATextureOutsideTheFolderIsNotRead(t *testing.T) {
	both := newFolder(t, "secret.png", string(lopsided(t, 8, 8)), "game/fx.pex", `<particleEmitterConfig><texture name="../secret.png"/><maxParticles value="5"/></particleEmitterConfig>`)
	c := newClient(folder{t, both.path("game")}, nil)
	if got := decode[struct{ Texture effectTexture }](t, c.call("effect.read", "fx.pex", nil)); got.Texture.Width != 0 {
		t.Errorf("the texture is %+v", got.Texture)
	}
	c.refused("outside-root", "effect.setTexture", "fx.pex", fields{"name": "../secret.png", "embed": true})
}

func TestRequestSizeIsLimited(t *testing.T) {
	c := newClient(newFolder(t, "a.ini", "[A]\n"), &Options{MaxRequestBytes: 1000})
	c.call("source.setLine", "a.ini", fields{"line": 1, "text": strings.Repeat("x", 900)})
	c.refused("too-large", "source.setLine", "a.ini", fields{"line": 1, "text": strings.Repeat("x", 1000)})
	c.refused("bad-request", "source.setLine", "a.ini", fields{"line": "one"})
}
