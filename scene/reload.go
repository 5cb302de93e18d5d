package scene

import (
	"errors"
	"slices"

	"github.com/copra-kit/copra/orxconf"
)

// Poll reloads the files that have changed, brings the objects up to date, and
// returns the files' names. A broken file leaves the scene running on its last
// good version; the error tells of it once. Call it between frames, a few times a second.
func (s *Scene) Poll() (changed []string, err error) {
	changed, err = s.files.store.Poll()
	// A refused config is tried again, since it may only have been waiting for a file.
	if len(changed) == 0 && s.failure == "" {
		return nil, err
	}
	cfg := s.Config()
	if s.source != nil {
		cfg = s.source.Get()
	}
	refusal := s.Use(cfg)
	if refusal == nil {
		s.failure = ""
		return changed, err
	}
	if len(changed) > 0 && cfg != s.Config() {
		_ = s.Use(s.Config()) // the other files may still be sound, and if not the refusal says why
	}
	if refusal.Error() != s.failure {
		s.failure, err = refusal.Error(), errors.Join(err, refusal)
	}
	return changed, err
}

// Use switches to another config, or takes in changes that code made to the
// present one. Each object takes the keys that are now written differently and
// keeps the rest of its state. If any would be broken, nothing changes.
func (s *Scene) Use(cfg *orxconf.Config) error {
	c := s.newCompiler(cfg)
	cameras := map[*Camera]*cameraDef{}
	var clocks []*clockDef
	err := c.run(func() {
		for o := range s.Objects() {
			s.recompile(c, o)
		}
		for _, camera := range s.cameras {
			if section, ok := c.named(camera.def.name); ok {
				cameras[camera] = c.camera(section)
			}
		}
		for _, t := range s.tickers { // the game may hold one that no object names
			if section := cfg.Section(t.name); t != s.main && section.Exists() {
				clocks = append(clocks, c.clock(section))
			}
		}
	})
	if err != nil {
		return err
	}
	replaced := cfg != s.Config()
	if s.book = c; replaced {
		s.report(cfg.Warnings)
		s.report(s.Locale.Use(cfg))
	}
	for _, camera := range s.cameras {
		camera.configure(cameras[camera])
	}
	for _, d := range clocks {
		s.tickerOf(d)
	}
	for o := range s.Objects() {
		if d := c.objects[o.Name()]; d != nil && !o.listed {
			o.reconfigure(d)
		}
	}
	s.wakeUnborn()
	s.Events.Send(Reloaded, Event{})
	return nil
}

func (s *Scene) recompile(c *compiler, o *Object) {
	// Children follow their parent's list, and what was spawned may outlive its section.
	if !o.listed && (o.source == nil || c.cfg.Section(o.Name()).Exists()) {
		if section, ok := c.named(o.Name()); ok {
			c.object(section)
		}
	}
	for _, p := range o.fxs {
		if section := c.cfg.Section(p.name); !p.listed && section.Exists() {
			c.fx(section)
		}
	}
}

func (o *Object) reconfigure(d *def) {
	old := o.def
	restarts := o.rewindFX(old, d)
	if d.text != old.text {
		for i := range o.fxs {
			o.fxs[i].undo(o, false) // or an edited key would lose what an FX has added to it, for good
		}
	}
	o.configure(d)
	o.reconcileChildren(old, d)
	for _, fx := range restarts {
		if !o.HasFX(fx.name) {
			o.startFX(fx.fxDef, fx.listed)
		}
	}
	for _, fx := range d.fxs {
		if !listsFX(old, fx.name) {
			o.startListedFX(fx)
		}
	}
	if d.text != old.text {
		o.stepFX(0)
	}
}

func listsFX(d *def, name string) bool {
	return slices.ContainsFunc(d.fxs, func(fx listedFX) bool { return fx.name == name })
}

type restart struct {
	*fxDef
	listed bool
}

// rewindFX undoes and removes the running FXs that were edited or struck from the
// list, and returns the edited ones to start again.
func (o *Object) rewindFX(old, d *def) (restarts []restart) {
	o.fxs = slices.DeleteFunc(o.fxs, func(p playback) bool {
		now := o.scene.book.fxs[p.name]
		struck := p.listed && (now == nil || listsFX(old, p.name) && !listsFX(d, p.name))
		if !struck && (now == nil || now.text == p.text) {
			return false
		}
		if p.undo(o, true); !struck {
			restarts = append(restarts, restart{now, p.listed})
		}
		return true
	})
	return restarts
}

// reconcileChildren keeps the children that are still listed and makes those that
// are new to the list. One that the game has deleted stays deleted.
func (o *Object) reconcileChildren(old, d *def) {
	s, wanted, had := o.scene, map[string]int{}, map[string]int{}
	for _, child := range d.children {
		wanted[child.section.Name()]++
	}
	for _, child := range old.children {
		had[child.section.Name()]++
	}
	for _, child := range o.Children() {
		if !child.listed || child.deleted {
			continue
		}
		if wanted[child.Name()]--; wanted[child.Name()] < 0 {
			child.Delete()
		} else {
			child.reconfigure(s.book.objects[child.Name()])
		}
	}
	for _, def := range d.children {
		if had[def.section.Name()]--; had[def.section.Name()] >= 0 {
			continue
		}
		if err := s.room(def, o); err != nil {
			s.report(err)
			continue
		}
		child := s.build(def, o, o.group)
		child.listed = true
		s.announce(child, 0)
	}
}
