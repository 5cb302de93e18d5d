package studio

import (
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/scene"
)

const (
	maxSubjects = 12
	// maxSubjectSearch bounds the sections visited for them, each of which costs a pass over the config.
	maxSubjectSearch = 40
	maxPreviewStep   = 0.1 // seconds
	replayPause      = 0.6
)

// subjectsOf returns the objects that show a section, nearest first: itself, or those that use it.
func subjectsOf(cfg *orxconf.Config, name string) (subjects []string) {
	queue := []string{name}
	for i := 0; i < min(len(queue), maxSubjectSearch) && len(subjects) < maxSubjects; i++ {
		if drawsSomething(cfg.Section(queue[i])) {
			if subjects = append(subjects, queue[i]); i > 0 {
				continue
			}
		}
		heirs, users := usersOf(cfg, queue[i])
		for _, next := range append(heirs, users...) {
			if len(queue) < maxSubjectSearch && !slices.Contains(queue, next) {
				queue = append(queue, next)
			}
		}
	}
	return subjects
}

func drawsSomething(s orxconf.Section) bool {
	keys := []string{"Graphic", "Frame", "Animation", "AnimationFile", "Effect", "ChildList", "Spawner"}
	return slices.ContainsFunc(keys, func(key string) bool { return s.Get(key).Literal() != "" })
}

// previewTake is one run of a preview. The object is made anew when any of it changes.
type previewTake struct {
	// Subject is the object to make, and Section the one being edited, which plays on it if it is an FX.
	Subject, Section string
	Run              int
}

// objectPreview is one object, alive in a scene of its own. It lasts through edits.
type objectPreview struct {
	scene   *scene.Scene
	reloads int
	// tried is the last config offered to the scene, and faults what is wrong with the object in it.
	tried  *orxconf.Config
	faults diag.List

	take   previewTake
	object *scene.Object
	bounds geom.Rect
	// rested is how long the object, or the FX on it, has been over.
	rested float64
	// last is the frame before list.
	list, last render.List
}

func (p *objectPreview) outdated() {}

func (p *objectPreview) Close() error {
	if p.scene != nil {
		p.scene.Close()
	}
	return nil
}

// The answer is one frame, Step seconds after the last.
func onConfigPreview(c *call, args struct {
	configArgs
	drawArgs
	previewTake
	Step float64
},
) (any, error) {
	cfg, err := args.load(c)
	if err != nil {
		return nil, err
	}
	p, _ := load(c, "object preview", func() (*objectPreview, error) { return &objectPreview{}, nil })
	p.follow(c, cfg, args.previewTake)
	p.step(min(max(args.Step, 0), maxPreviewStep))
	p.list, p.last = p.last, p.list
	p.list.Reset()
	p.scene.Draw(&p.list, args.camera())
	still := slices.Equal(p.list.Vertices, p.last.Vertices) && slices.Equal(p.list.Batches, p.last.Batches)
	info := map[string]any{"objects": p.scene.Len(), "problems": problemsOf(p.faults), "still": still}
	if p.object != nil {
		info["bounds"], info["box"], info["origin"] = boxOf(p.bounds), boxOf(p.object.Box()), pointOf(p.object.WorldPose().Position)
	}
	return c.frames(&args.drawArgs).add(&p.list, info), nil
}

// follow brings the preview up to date. An edit that breaks the object leaves it as it last was.
func (p *objectPreview) follow(c *call, cfg *orxconf.Config, take previewTake) {
	if p.scene == nil || p.reloads != c.doc.reloads || entryName(cfg) != entryName(p.tried) {
		_ = p.Close() // it cannot fail
		*p = objectPreview{scene: newScene(c, cfg), reloads: c.doc.reloads}
	}
	if take != p.take {
		clearScene(p.scene)
		p.take, p.object, p.tried = take, nil, nil
	}
	if cfg == p.tried {
		return
	}
	p.tried, p.faults = cfg, diag.From(p.scene.Use(cfg))
	if p.object == nil && p.faults == nil {
		p.start()
		p.measure()
		p.start()
		p.bounds = p.bounds.Union(p.extent())
	}
}

func (p *objectPreview) start() {
	clearScene(p.scene)
	object, err := p.scene.Create(p.take.Subject)
	p.object, p.faults, p.rested = object, diag.From(err), 0
	p.playFX()
}

// showsFX reports whether the section being edited is an FX.
func (p *objectPreview) showsFX() bool {
	return p.take.Section != p.take.Subject && p.scene.Config().Section(p.take.Section).Get("SlotList").Exists()
}

func (p *objectPreview) playFX() {
	if p.object != nil && p.showsFX() {
		p.faults = diag.From(p.object.AddFX(p.take.Section))
	}
}

// measure finds the room that the object takes in its first seconds.
func (p *objectPreview) measure() {
	p.bounds = geom.Rect{}
	for range 30 {
		p.bounds = p.bounds.Union(p.extent())
		p.scene.Step(0.05)
	}
}

func (p *objectPreview) extent() geom.Rect {
	var list render.List
	drawWithoutGlows(p.scene, &list)
	return list.Bounds()
}

// step advances the scene, and plays again what has ended.
func (p *objectPreview) step(dt float64) {
	if p.object == nil {
		return
	}
	p.scene.Step(dt)
	_ = p.scene.TakeProblems() // so that they do not pile up; the problems panel has them
	if p.scene.Len() > 0 && (!p.showsFX() || p.object.HasFX(p.take.Section)) {
		return
	}
	if p.rested += dt; p.rested > replayPause && p.faults == nil {
		p.start()
	}
}
