package studio

import (
	"context"

	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/respath"
)

// call is one request from the page.
type call struct {
	ctx    context.Context
	server *Server
	work   *workspace
	// name is the file that the call is about, and doc its document, which a folder action lacks.
	name string
	doc  *document
	// env loads files as the editor has them. The document reloads when any that it read changes.
	env *kinds.Env

	puts contents
	kept []string
}

// none is the arguments of an action that takes none.
type none struct{}

// read returns a file's bytes as the editor has them. They are the caller's own.
func (c *call) read(name string) ([]byte, error) { return respath.Read(c.env.FS, name, maxFileBytes) }

// put gives a file new, unsaved content if the action succeeds. Data must not change afterwards.
func (c *call) put(name string, data []byte) {
	if data == nil {
		data = []byte{}
	}
	c.puts[name] = data
}

// keep stores value for [load], and says that it already reflects this call's
// puts. It spares loading again what is dear and can be edited in place.
func (c *call) keep(key string, value any) {
	c.doc.loaded[key] = value
	c.kept = append(c.kept, key)
}

// load returns what compute gives, calling it only if the document has changed
// since it last succeeded for key. A value is closed when dropped, if it can be.
func load[T any](c *call, key string, compute func() (T, error)) (T, error) {
	if value, ok := c.doc.loaded[key].(T); ok {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		c.doc.loaded[key] = value
	}
	return value, err
}

// commit makes the call's puts one step of undo, unless the action failed.
func (c *call) commit(gesture string, failure error) error {
	if len(c.puts) == 0 {
		return failure
	}
	var before contents
	if failure == nil {
		before, failure = c.doc.replace(c.work, c.puts)
	}
	if failure != nil {
		c.doc.forget(nil) // it may have been edited in place
		return failure
	}
	if !before.equal(c.puts) {
		c.doc.history.add(step{before: before, after: c.puts, gesture: gesture}, c.server.opts.MaxUndoBytes)
	}
	c.doc.changed(c.kept)
	return nil
}
