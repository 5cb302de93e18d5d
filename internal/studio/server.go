package studio

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/copra-kit/copra/internal/kinds"
)

// DefaultPort is tried first, so that bookmarks and the page's copy of unsaved work outlast a run.
const DefaultPort = 7421

// Options adjusts a [Server]. Nil, and each zero field, mean the default.
type Options struct {
	// SearchPaths are folders, named from the served one, in which to look for what a file names.
	SearchPaths []string
	// Encoding names the encoding of text files that do not declare theirs.
	Encoding string
	// Key is the 32 hex digits that unlock protected textures.
	Key string
	// ConfigKey is the text that the game encrypts its config with. Empty means Orx's own.
	ConfigKey string
	// Sample says that the folder is a temporary copy of the sample game.
	Sample bool
	// MaxRequestBytes limits a request. Zero means 96 MiB, which holds a dropped file of 64 MiB.
	MaxRequestBytes int64
	// MaxPreviews limits the running effects; one more ends the longest unused. Zero means 8.
	MaxPreviews int
	// MaxUndoBytes limits a document's history, whose oldest steps go first. Zero means 256 MiB.
	MaxUndoBytes int
}

// Server serves one folder. It is an [http.Handler].
type Server struct {
	opts Options
	// token opens everything; pagePass, the cookie, only what is the same in every copy of Copra.
	token, pagePass string
	// instance tells the page that another run now answers at its address.
	instance string
	work     *workspace
	handover *handover
	// grace is how long a stopping server waits for pages to copy their edits.
	grace    time.Duration
	listing  listing
	textures textureIDs
	shared   sync.Map
	actions  map[string]handler
	mux      *http.ServeMux
}

// New returns a server that reads and writes under dir and nowhere else.
func New(dir string, opts *Options) (*Server, error) {
	s := &Server{opts: *cmp.Or(opts, &Options{}), token: rand.Text(), pagePass: rand.Text(), instance: rand.Text(), mux: http.NewServeMux()}
	s.actions, s.handover, s.grace = actions(), newHandover(), 3*time.Second
	s.opts.MaxRequestBytes = cmp.Or(s.opts.MaxRequestBytes, 96<<20)
	s.opts.MaxPreviews = cmp.Or(s.opts.MaxPreviews, 8)
	s.opts.MaxUndoBytes = cmp.Or(s.opts.MaxUndoBytes, 256<<20)
	var err error
	if s.work, err = openWorkspace(dir); err != nil {
		return nil, err
	}
	s.mux.HandleFunc("/api/{action}", s.serveAction)
	s.mux.HandleFunc("/", servePage)
	return s, nil
}

// Listen listens on the loopback address. Port 0 means [DefaultPort] or, if that is taken, any free one.
func Listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", cmp.Or(port, DefaultPort)))
	if err != nil && port == 0 {
		return net.Listen("tcp", "127.0.0.1:0")
	}
	return listener, err
}

// URL returns the address to open, which carries the token.
func (s *Server) URL(addr net.Addr) string { return "http://" + addr.String() + "/?token=" + s.token }

// Serve answers requests until ctx ends, and then lets pages copy their last edits.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 256 << 10}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	copying, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.grace)
	defer cancel()
	s.handover.stop(copying)
	answering, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := server.Shutdown(answering); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// Unsaved returns the names of the files with unsaved changes.
func (s *Server) Unsaved() []string { return s.work.unsaved() }

// Close lets go of the folder and of what was loaded from it, once no save is under way.
func (s *Server) Close() error { return s.work.close() }

// newEnv returns the settings for loading files through view.
func (s *Server) newEnv(view overlay) *kinds.Env {
	return &kinds.Env{FS: view, Root: ".", SearchPaths: s.opts.SearchPaths, Encoding: s.opts.Encoding, Key: s.opts.Key, ConfigKey: s.opts.ConfigKey}
}

// serverState returns the server's one value of type T, which a view may use for what outlives a document.
func serverState[T any](s *Server) *T {
	stored, _ := s.shared.LoadOrStore((*T)(nil), new(T))
	state, _ := stored.(*T)
	return state
}
