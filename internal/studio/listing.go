package studio

import (
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/parallel"
)

// listing is the folder's files and their kinds. A file is sniffed again only when it changes.
type listing struct {
	mu      sync.Mutex
	entries map[string]listed
	// version grows when a file comes, goes or changes.
	version int
	// due is when the folder is next worth walking.
	due time.Time
}

type listed struct {
	Name string `json:"name"`
	// Kind is empty for a file of none.
	Kind string `json:"kind"`
	// Version is part of the thumbnail's address.
	Version string `json:"version"`
	stamp   stamp
}

// update walks the folder, unless that would take more than a twentieth of the time.
func (l *listing) update(s *Server, force bool) (version int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	start := time.Now()
	if !force && start.Before(l.due) {
		return l.version
	}
	names, _ := kinds.Walk(overlay{work: s.work}, ".") // the checker reports what cannot be listed
	entries, changed := make(map[string]listed, len(names)), []listed{}
	for _, name := range names {
		stamp := s.work.stamp(name)
		if entries[name] = l.entries[name]; entries[name].stamp != stamp {
			changed = append(changed, listed{Name: name, stamp: stamp, Version: strconv.FormatInt(stamp.modified+stamp.size, 36)})
		}
	}
	l.due = start.Add(20 * time.Since(start))
	l.sniff(s.newEnv(overlay{work: s.work}), changed)
	for _, entry := range changed {
		entries[entry.Name] = entry
	}
	if len(changed) > 0 || len(entries) != len(l.entries) {
		l.version++
	}
	l.entries = entries
	return l.version
}

func (l *listing) sniff(env *kinds.Env, files []listed) {
	parallel.Each(len(files), func(i int) {
		entry := &files[i]
		if entry.Kind = kindName(env.File(entry.Name)); entry.Kind == "" {
			entry.Kind = l.entries[entry.Name].Kind // a file that breaks stays where it was
		}
	})
}

// kindName is empty for a saved game too: its store opens by path, which would bypass the root.
func kindName(f *kinds.File) string {
	if kind := f.Kind(); kind != nil && kind.Name != "save" {
		return kind.Name
	}
	return ""
}

func onFiles(c *call, _ none) (any, error) {
	l := &c.server.listing
	l.update(c.server, true)
	l.mu.Lock()
	defer l.mu.Unlock()
	files := []listed{}
	for _, name := range slices.Sorted(maps.Keys(l.entries)) {
		if l.entries[name].Kind != "" {
			files = append(files, l.entries[name])
		}
	}
	return map[string]any{"version": l.version, "files": files}, nil
}

// loadFile loads a file of a kind that the studio shows.
func loadFile(f *kinds.File) (kinds.Asset, error) {
	if f.Kind() != nil && kindName(f) == "" {
		return nil, diag.Unsupportedf(f.Pos(), "unknown-kind", "the studio does not open saved games; try copra show")
	}
	return f.Load()
}
