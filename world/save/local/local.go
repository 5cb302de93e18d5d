// Package local opens a game's save in the usual place for the platform.
//
//	store, err := local.Open("island", "slot1")
//	if err != nil {
//		return err
//	}
//	defer store.Close()
//
// On a desktop that is the file GAME/SLOT.save under [os.UserConfigDir], and in
// a browser the site's IndexedDB. On a phone, give the app's own folder to boltstore.Open.
package local

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save"
)

// Open opens one of a game's saves, creating it if need be. Both names must be
// fit to name a file on every system, so that a game behaves the same on all.
func Open(game, slot string) (save.Store, error) {
	if err := checkNames(game, slot); err != nil {
		return nil, err
	}
	return open(game, slot)
}

// Restore goes back to the last good copy after Open has reported
// save.ErrDamaged. A browser keeps no copy, and there the error matches
// [errors.ErrUnsupported].
func Restore(game, slot string) error {
	if err := checkNames(game, slot); err != nil {
		return err
	}
	return restore(game, slot)
}

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)

func checkNames(names ...string) error {
	for _, name := range names {
		if name == "" || len(name) > 200 || strings.TrimRight(name, ". ") != name || windowsDevice.MatchString(name) ||
			strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl) {
			return diag.Errorf(diag.Pos{}, "save-name", "%q cannot name a game or a save, because it cannot name a file on every system", name)
		}
	}
	return nil
}
