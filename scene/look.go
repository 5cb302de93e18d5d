package scene

import (
	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
)

// Size returns the size of what the object shows, before scaling.
func (o *Object) Size() geom.Vec {
	switch {
	case o.text != nil:
		return o.text.Size()
	case o.sized:
		return o.size
	case o.frame != nil:
		return o.frame.Size()
	}
	return o.picture.region.Size()
}

// SetSize stretches a frame, a nine-patch by its middle; crops a texture; or wraps a text at its width.
func (o *Object) SetSize(size geom.Vec) {
	if o.size, o.sized = size, true; o.text != nil {
		o.text.Width = size.X
	}
}

func (o *Object) pivotIn(size geom.Vec) geom.Vec {
	if pivot := &o.graphic.pivot; pivot.parse != nil {
		return o.pivot.in(size)
	} else if pivot.isSet() {
		return pivot.first.in(size)
	}
	if o.frame != nil && o.frame.Anchor != nil {
		return o.frame.Anchor.Mul(size)
	}
	return geom.Vec{}
}

// Frame returns the frame of a sheet that the object shows, or nil.
func (o *Object) Frame() *atlas.Frame { return o.frame }

// SetFrame ends any animation and shows a frame of the object's sheets.
func (o *Object) SetFrame(name string) error {
	book, err := o.book()
	if err != nil {
		return err
	}
	frame := book.frames.Frame(name)
	if frame == nil {
		_, err = book.frames.Sprite(name)
		return at(o.Section().Get("Sheet"), err)
	}
	o.player.Play(nil)
	o.frame, o.frameName = frame, name
	return nil
}

// Animation returns the name of the animation that is playing, or "".
func (o *Object) Animation() string {
	if !o.player.Playing() {
		return ""
	}
	return o.player.Clip().Name
}

// Play starts one of the object's animations, unless that one is already playing.
func (o *Object) Play(name string) error {
	if name != "" && name == o.Animation() {
		return nil
	}
	book, err := o.book()
	if err != nil {
		return err
	}
	clip, err := book.clip(name)
	if err == nil {
		o.play(clip)
	}
	return at(o.Section().Get("Animation"), err)
}

func (o *Object) play(clip *anim.Clip) {
	if o.player.Notify == nil {
		o.player.Notify = func(key *anim.Key) { o.scene.Events.Send(Notified, Event{Object: o, Key: key}) }
	}
	o.player.Play(clip)
	o.frame, o.frameName = o.player.Frame(), ""
}

func (o *Object) book() (*frameBook, error) {
	if o.graphic.book == nil {
		return nil, diag.Errorf(o.Section().Pos(), "missing-frame", "%s has neither a Frame nor an Animation", o.Name())
	}
	return o.graphic.book, nil
}

// Emitter returns the object's running Effect, to start, stop or pace, or nil.
func (o *Object) Emitter() *particle.Emitter { return o.emitter }
