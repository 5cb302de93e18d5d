package studio

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/copra-kit/copra/diag"
)

// handler is an action.
type handler struct {
	run func(c *call, args []byte) (any, error)
	// onDocument runs it with the document of the request's file, one call at a time.
	onDocument bool
	// gettable lets an <img> ask for it. It must then change nothing.
	gettable bool
}

// action is something that the page can ask of a document.
func action[Args any](run func(*call, Args) (any, error)) handler {
	return handler{run: decoding(run), onDocument: true}
}

// folderAction is an action that needs no document, and so cannot load, put or keep.
func folderAction[Args any](run func(*call, Args) (any, error)) handler {
	return handler{run: decoding(run)}
}

// imageAction is folderAction for a picture that an <img> shows.
func imageAction[Args any](run func(*call, Args) (any, error)) handler {
	return handler{run: decoding(run), gettable: true}
}

func decoding[Args any](run func(*call, Args) (any, error)) func(*call, []byte) (any, error) {
	return func(c *call, text []byte) (any, error) {
		var args Args
		if len(text) > 0 {
			if err := json.Unmarshal(text, &args); err != nil {
				return nil, badRequest("the arguments are wrong: %w", err)
			}
		}
		return run(c, args)
	}
}

// badRequest is the error for what the page would never ask.
func badRequest(format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, "bad-request", format, args...)
}

func (s *Server) serveAction(w http.ResponseWriter, r *http.Request) {
	h, known := s.actions[r.PathValue("action")]
	query := r.URL.Query()
	args, err := s.readBody(r)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case !known:
		http.NotFound(w, r)
	case r.Method != http.MethodPost && (r.Method != http.MethodGet || !h.gettable):
		http.Error(w, "Use POST.", http.StatusMethodNotAllowed)
	case query.Get("instance") != "" && query.Get("instance") != s.instance:
		// A tab left from an earlier run shares this one's token, and may be showing another folder.
		newReply(nil, diag.Errorf(diag.Pos{}, "offline", "the page belongs to another run of the studio")).send(w)
	case tooLarge:
		writeProblems(w, http.StatusRequestEntityTooLarge,
			diag.Errorf(diag.Pos{}, "too-large", "the request is over the limit of %d bytes", s.opts.MaxRequestBytes))
	case err != nil:
		writeProblems(w, http.StatusBadRequest, err)
	default:
		if r.Method == http.MethodGet {
			args = []byte(query.Get("args"))
			if query.Has("cache") { // the address names the run and the file's version
				w.Header().Set("Cache-Control", "private, max-age=3600")
			}
		}
		c := &call{ctx: r.Context(), server: s, work: s.work, name: query.Get("file"), env: s.newEnv(overlay{work: s.work})}
		var answer reply
		run := func() { answer = c.run(h, args, query.Get("gesture"), w.Header()) }
		if editor := query.Get("editor"); editor == "" {
			run()
		} else if !s.handover.edit(editor, run) {
			answer = newReply(nil, diag.Errorf(diag.Pos{}, "offline", "the studio is stopping"))
		}
		answer.send(w)
	}
}

// readBody keeps none of a body that says it is too large. It still drains as much as the
// limit allows, since a browser that cannot finish sending shows no answer.
func (s *Server) readBody(r *http.Request) ([]byte, error) {
	if r.ContentLength > s.opts.MaxRequestBytes {
		_, err := io.Copy(io.Discard, r.Body)
		return nil, err
	}
	return io.ReadAll(r.Body)
}

// run returns the answer whole, so that the document is free while the page receives it.
func (c *call) run(h handler, args []byte, gesture string, header http.Header) (answer reply) {
	defer func() {
		if cause := recover(); cause != nil { // the page must stay usable, for the sake of the unsaved work
			answer = newReply(nil, diag.Errorf(diag.Pos{File: c.name}, "internal", "Copra failed, which is a fault of its own: %v", cause))
		}
	}()
	if c.name != "" || h.onDocument {
		if err := checkName(c.name); err != nil {
			return newReply(nil, err)
		}
	}
	if !h.onDocument {
		return newReply(h.run(c, args))
	}
	c.doc, c.puts = c.work.document(c.name), contents{}
	c.doc.mu.Lock()
	defer c.doc.mu.Unlock()
	c.env.FS = overlay{work: c.work, reads: &c.doc.reads}
	result, err := h.run(c, args)
	err = c.commit(gesture, err)
	c.doc.turns++
	state, _ := json.Marshal(c.doc.state(c.work)) //nolint:errchkjson // numbers and booleans
	header.Set("Copra-Document", string(state))
	return newReply(result, err)
}
