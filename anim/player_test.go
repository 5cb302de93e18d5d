package anim_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
)

// letters returns a clip of keys a, b, c... that all notify.
func letters(loops int, durations ...float64) *anim.Clip {
	var keys []anim.Key
	for i, d := range durations {
		name := string(rune('a' + i))
		keys = append(keys, anim.Key{Name: name, Frame: &atlas.Frame{Name: name}, Duration: d, Notification: map[string]any{}})
	}
	clip := anim.NewClip("letters", keys)
	clip.Loops = loops
	return clip
}

func listen(p *anim.Player) *strings.Builder {
	heard := new(strings.Builder)
	p.Notify = func(key *anim.Key) { heard.WriteString(key.Name) }
	return heard
}

func TestAClipIsAFunctionOfTime(t *testing.T) {
	clip := letters(2, 1, 0, 0.5)
	for at, want := range map[float64]string{-1: "a", 0: "a", 0.99: "a", 1: "c", 1.5: "a", 2.6: "c", 3: "c", 1e9: "c", math.NaN(): "a"} {
		if got := clip.At(at).Name; got != want {
			t.Errorf("at %v: %s, want %s", at, got, want)
		}
	}
	if anim.NewClip("empty", nil).At(1) != nil || new(anim.Clip).At(0) != nil {
		t.Error("an empty clip has a frame")
	}
}

func TestEachNotificationComesOnceWhateverTheSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		durations := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.1, 0.25, 1.0 / 3}), 0, 4).Draw(t, "durations")
		clip := letters(rapid.IntRange(1, 5).Draw(t, "loops"), append(durations, 0.2)...)
		p := anim.Player{Reverse: rapid.Bool().Draw(t, "reverse"), Speed: rapid.SampledFrom([]float64{0.5, 1, 3}).Draw(t, "speed")}
		heard := listen(&p)
		p.Play(clip)
		if p.Reverse {
			keys, loops := slices.Clone(clip.Keys()), clip.Loops
			slices.Reverse(keys)
			clip = anim.NewClip(clip.Name, keys)
			clip.Loops = loops
		}
		for now := 0.0; p.Playing(); {
			dt := rapid.SampledFrom([]float64{0.07, 0.1, 0.9, 40}).Draw(t, "dt")
			now += dt * p.Speed
			if p.Step(dt); p.Frame() != clip.At(now) || p.Playing() != (now+1e-9 < clip.Duration()) {
				t.Fatalf("at %v the player shows %s (playing: %t), and the clip %s", now, p.Frame().Name, p.Playing(), clip.At(now).Name)
			}
		}
		p.Step(1)
		want := ""
		for _, key := range slices.Repeat(clip.Keys(), clip.Loops) {
			want += key.Name
		}
		if heard.String() != want {
			t.Fatalf("heard %s, want %s", heard, want)
		}
	})
}

func TestRestoreHappensAtTheEndAndOnStop(t *testing.T) {
	clip, idle := letters(2, 1, 1), &atlas.Frame{Name: "idle"}
	clip.Restore = true
	p := anim.Player{Sprite: atlas.NewSprite(idle)}
	shown := ""
	p.Play(clip)
	for range 5 {
		shown += p.Sprite.Frame.Name + " "
		p.Step(1)
	}
	p.Play(clip)
	p.Play(clip)
	if p.Stop(); shown != "a b a b idle " || p.Sprite.Frame != idle {
		t.Errorf("showed %s, then %s", shown, p.Sprite.Frame.Name)
	}
}

func TestANotificationMayStartAnotherClip(t *testing.T) {
	var p anim.Player
	next, heard := letters(1, 5), ""
	p.Notify = func(key *anim.Key) {
		if heard += key.Name; key.Name == "b" {
			p.Play(next)
		}
	}
	p.Play(letters(3, 1, 1, 1))
	if p.Step(100); heard != "ab" || p.Clip() != next || p.Time() != 0 || !p.Playing() {
		t.Errorf("heard %s, at %v", heard, p.Time())
	}
}

func TestClipsThatTakeNoTimeEndAtOnce(t *testing.T) {
	for _, clip := range []*anim.Clip{letters(0, 1, 1), letters(anim.Forever, 0, 0)} {
		var p anim.Player
		heard := listen(&p)
		p.Play(clip)
		if p.Step(0); p.Playing() || heard.String() != "ab" || p.Frame() != clip.At(0) {
			t.Errorf("loops %d: heard %s, playing %t", clip.Loops, heard, p.Playing())
		}
	}
}

func TestHugeStepsReturn(t *testing.T) {
	p := anim.Player{Loops: anim.Forever}
	heard := listen(&p)
	p.Play(letters(1, 1, 1))
	p.Seek(1e12 + 1.5)
	if p.Frame().Name != "b" || p.Time() != 1e12+1.5 || heard.Len() > 0 {
		t.Errorf("after seeking: %s at %v, heard %d", p.Frame().Name, p.Time(), heard.Len())
	}
	for _, dt := range []float64{1e300, math.Inf(1), math.NaN(), -1} {
		if p.Step(dt); !p.Playing() {
			t.Errorf("a step of %v ended an endless clip", dt)
		}
	}
}

func TestSteppingAllocatesNothing(t *testing.T) {
	p := anim.Player{Sprite: atlas.NewSprite(nil), Notify: func(*anim.Key) {}}
	p.Play(letters(anim.Forever, 0.1, 0.1))
	if allocs := testing.AllocsPerRun(20, func() { p.Step(0.07) }); allocs > 0 {
		t.Errorf("%v allocations", allocs)
	}
}
