// Command studio measures the studio's server as its page uses it, over HTTP on this machine.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/internal/studio"
	"github.com/copra-kit/copra/particle"
)

const (
	particles    = 10_000
	framesAtOnce = 4 // as the page asks
	frameTime    = time.Second / 60
	vertexBytes  = 20
	files        = 3000
)

func main() {
	measure.Main(func(r *measure.Report) {
		r.Part("frames", func() { frames(r) })
		r.Part("files", func() { listing(r) })
	})
}

func effectFile() []byte {
	def := measure.Must(particle.Preset("fire"))
	def.MaxParticles, def.Life = particles, particle.Range{Value: 2}
	data, _, err := def.Encode(particle.Plist)
	measure.Check(err)
	return data
}

func frames(r *measure.Report) {
	p, stop := serve(map[string][]byte{"fire.plist": effectFile()})
	defer stop()
	p.tick = 180 // by when it has filled up
	if quads := len(p.frames("main", framesAtOnce)) / framesAtOnce / (4 * vertexBytes); quads < particles*0.95 {
		measure.Check(fmt.Errorf("a frame holds only %d particles", quads))
	}
	perFrame := measure.Race(func() { p.frames("main", framesAtOnce) })[0] / framesAtOnce
	speed := float64(frameTime) / float64(perFrame)
	r.Row("a frame of 10,000 particles, received", measure.Duration(perFrame), measure.Duration(frameTime)+" to play", fmt.Sprintf("%.3gx", speed), ">= 5x", speed >= 5)

	// Two previews in step send the same vertices, unless an edit falls between them.
	late, gravity := 0, 0
	firstVertices := func(player string) string {
		defer func() { p.tick-- }()
		return string(p.frames(player, 1)[:1000*vertexBytes])
	}
	p.tick = 180
	measure.Agree("two previews of one effect", firstVertices("a") == firstVertices("b"), true)
	latency := measure.Medians(func() time.Duration {
		p.tick = 180
		before := firstVertices("a")
		p.tick = 179
		p.frames("b", 1)
		gravity += 500
		start := time.Now()
		p.call("effect.set", "fire.plist", map[string]any{"values": map[string]int{"gravityx": gravity}})
		if firstVertices("b") == before {
			late++
		}
		return time.Since(start)
	})[0]
	r.Row("edits that missed the next frame", fmt.Sprint(late), "", "", "0", late == 0)
	r.Row("from an edit to its first frame", measure.Duration(latency), "", "", "", true)
}

func listing(r *measure.Report) {
	game, effect := map[string][]byte{}, effectFile()
	for i := range files / 2 {
		game[fmt.Sprintf("level%d/fx%d.plist", i%30, i)] = effect
		game[fmt.Sprintf("level%d/part%d.ini", i%30, i)] = []byte("[Part]\nSize = 1\n")
	}
	p, stop := serve(game)
	defer stop()
	start := time.Now()
	var listed struct{ Files []json.RawMessage }
	measure.Check(json.Unmarshal(p.call("files", "", nil), &listed))
	r.Row("list 3,000 files by kind", measure.Duration(time.Since(start)), "", "", "", true)
	measure.Agree("files listed", len(listed.Files), files)
	r.Row("look for changes among them", measure.Duration(measure.Race(func() { p.call("files", "", nil) })[0]), "", "", "", true)
}

// page calls the server as the studio's page does.
type page struct {
	client http.Client
	origin string
	token  string
	tick   int
	body   bytes.Buffer
}

func serve(game map[string][]byte) (p *page, stop func()) {
	dir := measure.Must(os.MkdirTemp("", "copra-bench-"))
	for name, data := range game {
		measure.Check(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		measure.Check(os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	server, listener := measure.Must(studio.New(dir, nil)), measure.Must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithCancel(context.Background())
	go func() { measure.Check(server.Serve(ctx, listener)) }()
	p = &page{}
	p.origin, p.token, _ = strings.Cut(server.URL(listener.Addr()), "/?token=")
	return p, func() {
		cancel()
		measure.Check(server.Close())
		measure.Check(os.RemoveAll(dir))
	}
}

// call returns bytes that last until the next call.
func (p *page) call(action, file string, args any) []byte {
	response := measure.Must(p.client.Post(p.origin+"/api/"+action+"?token="+p.token+"&file="+file, "application/json", bytes.NewReader(measure.Must(json.Marshal(args)))))
	defer response.Body.Close()
	p.body.Reset()
	measure.Must(p.body.ReadFrom(response.Body))
	if response.StatusCode != http.StatusOK || response.Header.Get("Copra-Failed") != "" {
		measure.Check(fmt.Errorf("%s: %s", action, p.body.Bytes()))
	}
	return p.body.Bytes()
}

func (p *page) frames(player string, count int) []byte {
	camera := map[string]int{"zoom": 1, "width": 1280, "height": 720}
	data := p.call("effect.frames", "fire.plist", map[string]any{"player": player, "after": p.tick, "count": count, "seed": 1, "camera": camera})
	p.tick += count
	return data
}
