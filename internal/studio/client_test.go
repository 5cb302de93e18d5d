package studio

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/copra-kit/copra/examples/island/assets"
)

// folder is a game's folder, made for one test.
type folder struct {
	t   *testing.T
	dir string
}

// newFolder makes a folder from names and contents, which alternate.
func newFolder(t *testing.T, files ...string) folder {
	t.Helper()
	f := folder{t, filepath.Join(t.TempDir(), "Resources")}
	must(t, os.Mkdir(f.dir, 0o777))
	for i := 0; i < len(files); i += 2 {
		f.write(files[i], files[i+1])
	}
	return f
}

// sampleFolder makes a copy of the sample game.
func sampleFolder(t *testing.T) folder {
	t.Helper()
	f := newFolder(t)
	must(t, os.CopyFS(f.dir, assets.FS))
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f folder) write(name, content string) {
	f.t.Helper()
	must(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	whole := filepath.Join(f.dir, ".writing") // so that a polling page never meets half a file
	must(f.t, os.WriteFile(whole, []byte(content), 0o666))
	must(f.t, os.Rename(whole, f.path(name)))
}

func (f folder) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(f.path(name))
	must(f.t, err)
	return string(data)
}

// changedLines returns the lines of after that differ from the same line of before.
func changedLines(before, after string) (changed []string) {
	old, now := strings.Split(before, "\n"), strings.Split(after, "\n")
	for i := range max(len(old), len(now)) {
		if i >= len(now) {
			changed = append(changed, "")
		} else if i >= len(old) || old[i] != now[i] {
			changed = append(changed, strings.TrimSpace(now[i]))
		}
	}
	return changed
}

// client is a running server, and calls it as the page does.
type client struct {
	folder
	server *Server
	addr   net.Addr
	stop   func()
	// state is the document's after the last call.
	state documentState
}

func newClient(f folder, opts *Options) *client {
	f.t.Helper()
	return listenAt(f, opts, "127.0.0.1:0")
}

func listenAt(f folder, opts *Options, address string) *client {
	f.t.Helper()
	server, err := New(f.dir, opts)
	must(f.t, err)
	server.grace = 0 // a test may close its tab straight after an edit
	listener, err := net.Listen("tcp", address)
	must(f.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- server.Serve(ctx, listener) }()
	c := &client{folder: f, server: server, addr: listener.Addr(), stop: sync.OnceFunc(func() {
		cancel()
		if err := errors.Join(<-served, server.Close()); err != nil {
			f.t.Error(err)
		}
	})}
	f.t.Cleanup(c.stop)
	return c
}

func (c *client) request(method, target string, body []byte) *http.Request {
	c.t.Helper()
	r, err := http.NewRequestWithContext(c.t.Context(), method, "http://"+c.addr.String()+target, bytes.NewReader(body))
	must(c.t, err)
	setToken(r, c.server.token)
	return r
}

func setToken(r *http.Request, token string) {
	query := r.URL.Query()
	query.Set("token", token)
	r.URL.RawQuery = query.Encode()
}

func (c *client) send(r *http.Request) (status int, header http.Header, body []byte) {
	c.t.Helper()
	response, err := http.DefaultClient.Do(r)
	must(c.t, err)
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	must(c.t, err)
	return response.StatusCode, response.Header, body
}

type fields = map[string]any

// try calls an action, which may be followed by a space and a gesture. It returns the code of its failure, if any.
func (c *client) try(action, file string, args any) (body []byte, code string) {
	c.t.Helper()
	text, err := json.Marshal(args)
	must(c.t, err)
	action, gesture, _ := strings.Cut(action, " ")
	target := fmt.Sprintf("/api/%s?%s", action, url.Values{"file": {file}, "gesture": {gesture}}.Encode())
	status, header, body := c.send(c.request(http.MethodPost, target, text))
	if state := header.Get("Copra-Document"); state != "" {
		must(c.t, json.Unmarshal([]byte(state), &c.state))
	}
	if header.Get("Copra-Failed") != "" {
		return body, decode[[]problem](c.t, body)[0].Code
	}
	if status != http.StatusOK {
		c.t.Fatalf("%s: status %d: %s", action, status, body)
	}
	return body, ""
}

// call is try for what must succeed.
func (c *client) call(action, file string, args any) []byte {
	c.t.Helper()
	body, code := c.try(action, file, args)
	if code != "" {
		c.t.Fatalf("%s %s: %s", action, file, body)
	}
	return body
}

// refused is try for what must fail with the given code.
func (c *client) refused(want, action, file string, args any) {
	c.t.Helper()
	if body, code := c.try(action, file, args); code != want {
		c.t.Errorf("%s %q: got %.200s, want the code %s", action, file, body, want)
	}
}

func decode[T any](t *testing.T, body []byte) (value T) {
	t.Helper()
	must(t, json.Unmarshal(body, &value))
	return value
}
