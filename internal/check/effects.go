package check

import (
	"cmp"
	"path"
	"strings"

	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/check/resolve"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/texture"
)

func (g *game) checkEffects() {
	// The engine caches an embedded image under the effect's folder and the texture's name.
	firsts, looks := map[string]*facts.Effect{}, map[string]*look{}
	for _, file := range g.files {
		effect := file.Effect
		if effect == nil {
			continue
		}
		key := respath.Beside(file.Name, path.Base(effect.Texture.Name))
		switch first := firsts[key]; {
		case g.byName[key] != nil:
			g.used[key] = true
		case strings.TrimSpace(effect.Data) == "":
			g.findEffectTexture(file)
		case effect.Texture.Name == "":
		case first == nil:
			firsts[key] = effect
		case first.Data != effect.Data:
			if a, b := embeddedLook(first, looks), embeddedLook(effect, looks); a != nil && b != nil && !a.isLike(b) {
				at, name := first.Texture.At.Pos(), effect.Texture.Name
				g.add(finding.New(finding.EmbeddedClash, effect.Texture.At.Pos(), name, "%s embeds another image as %q", at.File, name).
					Noting(at, "whichever effect is loaded first may give both their image").Because(key))
			}
		}
	}
}

// embeddedLook returns nil for an image that does not decode, which is its own finding.
func embeddedLook(effect *facts.Effect, known map[string]*look) *look {
	if _, ok := known[effect.Data]; !ok {
		known[effect.Data] = nil
		data, _ := effect.Unpack()
		if img, err := texture.Decode("", data, nil); err == nil {
			known[effect.Data] = lookOf(img.Straight(), img.Info)
		}
	}
	return known[effect.Data]
}

func (g *game) findEffectTexture(file *facts.File) {
	ref := file.Effect.Texture
	at := ref.At.Pos()
	at.File = cmp.Or(at.File, file.Name)
	if ref.Name == "" {
		g.add(finding.New(finding.NoTexture, at, "", "the effect has no texture, so the game must set one").Because("none"))
		return
	}
	answer := g.index.Resolve(&ref, file)
	if answer.Outcome == resolve.Missing {
		ref.Name = path.Base(ref.Name)
		answer = g.index.Resolve(&ref, file)
	}
	g.markUsed(doubt{&ref, file, answer})
	switch answer.Outcome {
	case resolve.Found:
	case resolve.OtherCase:
		g.add(wrongCase(&ref, answer, file))
	default:
		if other := g.textureElsewhere(ref.Name, ref.Name); other != "" {
			g.add(finding.New(finding.TextureElsewhere, at, ref.Name, "the texture %q is not beside the effect, but there is %s", ref.Name, other).Because("elsewhere"))
		} else {
			g.add(finding.New(finding.NoTexture, at, ref.Name, "there is no file %q and no embedded image, so the game must set a texture", ref.Name).Because("none"))
		}
	}
}
