package asset

import (
	"slices"

	"github.com/copra-kit/copra/diag"
)

// Poll reloads each value that has a changed file among those it watches, and
// returns the names, as first requested, of those that were replaced. A reload
// that fails keeps the last good value; the error, a [diag.List], tells of it
// once, and it is tried again at the next change.
//
// Replaced values are released here, so call it where nothing is using them:
// between frames, a few times a second.
func (s *Store) Poll() (changed []string, err error) {
	s.polling.Lock()
	defer s.polling.Unlock()
	var problems diag.List
	now := s.newRecorder() // looks at each file once, however many values watch it
	for _, sl := range s.snapshot() {
		old := sl.state.Load()
		if old == nil || !old.reads.differs(now) {
			continue
		}
		if err := s.reload(sl, old); err != nil {
			problems = append(problems, diag.From(err)...)
		} else if !slices.Contains(changed, sl.name) {
			changed = append(changed, sl.name)
		}
	}
	return changed, problems.Err()
}

func (s *Store) reload(sl *slot, old *state) error {
	reads := s.newRecorder()
	var value any
	file, err := s.find(reads, sl.name)
	if err == nil {
		value, err = sl.recipe.run(reads, file)
	}
	if err != nil {
		// Only a change to what this attempt saw can make the next one end differently.
		s.publish(sl, &state{value: old.value, file: old.file, version: old.version, err: err, reads: reads})
		return err
	}
	if s.publish(sl, &state{value: value, file: file, version: old.version + 1, reads: reads}) {
		value = old.value
	}
	release(value)
	return nil
}
