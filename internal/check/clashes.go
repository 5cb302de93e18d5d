package check

import (
	"image"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/parallel"
	"github.com/copra-kit/copra/texture"
)

// variantWord matches a part of a path that sets one device's, texture format's or language's files apart from their twins.
var variantWord = regexp.MustCompile(`^(.?[hsml]dr?|x*[hml]dpi|(iphone|ipad|phone|tablet)\w*|retina|ios|android|` +
	`\d(\.\d+)?x|x\d|\d{3,4}(x\d{3,4}|p)|small|medium|large|low|mid|high|[lh]q|pvr(tc)?\d?|etc\d?|astc|webp|` +
	`en|zh|cn|tw|chs|cht|ja|jp|ko|kr|de|fr|es|ru|pt|it|vi|th|english|chinese|japanese|korean)$`)

// variantOf returns what sets a sheet apart from its twins, of which the game loads only one.
func variantOf(name string) (variant string) {
	for part := range strings.FieldsFuncSeq(strings.ToLower(facts.Stem(name)), func(r rune) bool { return strings.ContainsRune("/-_@ ", r) }) {
		if variantWord.MatchString(strings.TrimSuffix(part, ".lproj")) {
			variant += part + "/"
		}
	}
	return variant
}

// held is a frame in its sheet.
type held struct {
	file  *facts.File
	frame *atlas.Frame
}

// clash is two sheets with frames of the same names.
type clash struct{ first, later *facts.File }

// checkClashes holds each frame against the first of its name. Only cocos has one cache for all sheets.
func (g *game) checkClashes() {
	type key struct{ variant, name string }
	firsts, shared := map[key]held{}, map[clash][][2]held{}
	for _, file := range g.files {
		if file.Sheet == nil {
			continue
		}
		if _, isCocos := file.Sheet.Format.CocosNumber(); !isCocos {
			continue
		}
		variant := sync.OnceValue(func() string {
			below, _ := g.tree.Below(file.Name)
			return variantOf(below)
		})
		for i := range file.Sheet.Frames {
			this := held{file, &file.Sheet.Frames[i]}
			if !g.index.IsShared(this.frame.Name) {
				continue
			}
			if first, ok := firsts[key{variant(), this.frame.Name}]; ok {
				shared[clash{first.file, file}] = append(shared[clash{first.file, file}], [2]held{first, this})
			} else {
				firsts[key{variant(), this.frame.Name}] = this
			}
		}
	}
	var undecided [][2]held
	for sheets, pairs := range shared {
		if !areScaledTwins(sheets, pairs) {
			undecided = append(undecided, slices.DeleteFunc(pairs, g.settleWithoutPixels)...)
		}
	}
	looks := g.looksOf(undecided)
	for _, pair := range undecided {
		if a, b := looks[pair[0].frame], looks[pair[1].frame]; a != nil && b != nil && !a.isLike(b) {
			g.addClash(pair)
		}
	}
}

// areScaledTwins knows twins whose folders have names of the game's own by their frames all being scaled alike.
func areScaledTwins(sheets clash, pairs [][2]held) bool {
	const leastFrames, leastScale, slack = 3, 1.1, 2.0
	if len(pairs) < leastFrames && path.Base(sheets.first.Name) != path.Base(sheets.later.Name) {
		return false
	}
	var sums [2]float64
	for _, pair := range pairs {
		for i, h := range pair {
			sums[i] += float64(h.frame.SourceW + h.frame.SourceH)
		}
	}
	scale := sums[1] / sums[0]
	strays := func(a, b int) bool {
		return max(float64(a)*scale-float64(b), float64(b)-float64(a)*scale) > slack*max(scale, 1)
	}
	return max(scale, 1/scale) >= leastScale && !slices.ContainsFunc(pairs, func(pair [2]held) bool {
		return strays(pair[0].frame.SourceW, pair[1].frame.SourceW) || strays(pair[0].frame.SourceH, pair[1].frame.SourceH)
	})
}

// settleWithoutPixels reports whether sizes and hashes say enough about two frames.
func (g *game) settleWithoutPixels(pair [2]held) bool {
	a, b := pair[0].frame, pair[1].frame
	if a.SourceW != b.SourceW || a.SourceH != b.SourceH {
		g.addClash(pair)
		return true
	}
	first, later := g.image(g.textures[pair[0].file][0]), g.image(g.textures[pair[1].file][0])
	return first == nil || later == nil ||
		*first == *later && a.Footprint() == b.Footprint() && a.Rotation == b.Rotation && a.TrimRect() == b.TrimRect()
}

func (g *game) addClash(pair [2]held) {
	first, later := pair[0], pair[1]
	g.add(finding.New(finding.FrameClash, later.frame.Pos(), later.frame.Name, "%s has a frame %q too, with other pixels", first.file.Name, later.frame.Name).
		Noting(first.frame.Pos(), "whichever sheet is loaded first wins"))
}

// looksOf decodes each texture that the frames lie on, once, and keeps none.
func (g *game) looksOf(pairs [][2]held) map[*atlas.Frame]*look {
	wanted := map[*facts.File]map[*atlas.Frame]*look{}
	for _, pair := range pairs {
		for _, h := range pair {
			if wanted[h.file] == nil {
				wanted[h.file] = map[*atlas.Frame]*look{}
			}
			wanted[h.file][h.frame] = nil
		}
	}
	files := slices.Collect(maps.Keys(wanted))
	parallel.Each(len(files), func(i int) {
		img, err := texture.Load(g.tree, g.textures[files[i]][0], &texture.Options{Key: g.opts.Key})
		if err != nil {
			return // its header was sound, and without its pixels there is nothing to say
		}
		if img.IsPVR() && img.LooksPremultiplied() {
			img.SetPremultiplied(true)
		}
		sheet := atlas.Sheet{Pages: []atlas.Page{{Pixels: img.Pixels, Size: image.Pt(img.Width, img.Height)}}}
		for frame := range wanted[files[i]] {
			wanted[files[i]][frame] = lookOf(sheet.Cut(frame), img.Info)
		}
	})
	looks := map[*atlas.Frame]*look{}
	for _, some := range wanted {
		maps.Copy(looks, some)
	}
	return looks
}
