package pack

import (
	"cmp"
	"image"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
)

// variantJobs returns a job for each variant, with its own scale and output names.
func (p *Project) variantJobs() ([]*job, error) {
	data, image := p.Data, p.Texture
	if data == "" && image != "" {
		data = strings.TrimSuffix(image, textureExtension(image)) + cmp.Or(p.Format, atlas.Cocos3).Ext()
	}
	if data == "" {
		return nil, badSetting("there is no output; name the data file with -o or --data")
	}
	if extensionAmong(data, imageExtensions) != "" {
		return nil, badSetting("%s cannot be the data file; name one such as sheet.plist, and give the texture with --sheet", data)
	}
	variants, suffix := p.allVariants()
	if suffix != nil && !strings.Contains(data, "{v}") {
		var marked bool
		if data, marked = markVariant(data, path.Ext(data), *suffix); !marked {
			return nil, badSetting("the name of %s must hold %q, which the variants replace", data, *suffix)
		}
		if image != "" {
			image, _ = markVariant(image, textureExtension(image), *suffix)
		}
	}
	for _, name := range []string{data, cmp.Or(image, data)} {
		if len(variants) > 1 && !strings.Contains(name, "{v}") {
			return nil, badSetting("with several variants, %s needs {v} in its name", name)
		}
	}
	var jobs []*job
	for _, v := range variants {
		j := &job{Project: *p, variant: v, scaleGiven: p.Scale != 0 || len(variants) > 1 || v.Scale != 1}
		j.Data, j.Texture = strings.ReplaceAll(data, "{v}", v.Name), strings.ReplaceAll(image, "{v}", v.Name)
		j.Scale, j.Limits = cmp.Or(p.Scale, 1)*v.Scale, p.withDefaults()
		j.MaxWidth, j.MaxHeight = cmp.Or(v.MaxWidth, p.MaxWidth), cmp.Or(v.MaxHeight, p.MaxHeight)
		j.asked = j.Project
		jobs = append(jobs, j)
	}
	return jobs, nil
}

// allVariants adds those that the old spellings imply, and returns the suffix that stands in for {v}.
func (p *Project) allVariants() ([]Variant, *string) {
	variants, suffix := p.Variants, p.MainSuffix
	if p.AutoSD {
		if suffix == nil && strings.Contains(p.Data+p.Texture, "@2x") {
			suffix = new("@2x")
		}
		variants, suffix = append(slices.Clone(variants), Variant{Scale: 0.5}), cmp.Or(suffix, new("-hd"))
	}
	main := Variant{Scale: 1, Name: valueOr(suffix, "")}
	if len(variants) == 0 || suffix != nil && !slices.ContainsFunc(variants, func(v Variant) bool { return v.Name == main.Name }) {
		variants = append([]Variant{main}, variants...)
	}
	return variants, suffix
}

// markVariant puts {v} in place of the last suffix in a name, which may also be a folder such as "/HD/".
func markVariant(name, ext, suffix string) (string, bool) {
	stem := strings.TrimSuffix(name, ext)
	at := strings.LastIndex(stem, suffix)
	if at < 0 {
		return name, false
	}
	return stem[:at] + "{v}" + stem[at+len(suffix):] + ext, true
}

func (v Variant) leavesOut() func(*source) bool {
	filter := newWildcards(strings.Split(v.Filter, ","))
	return func(s *source) bool { return len(filter) > 0 && !filter.match(s.Name) && !filter.match(s.File) }
}

// runTogether lays out the largest variant on a grid that divides into all the others.
func runTogether(jobs []*job) error {
	largest := slices.MaxFunc(jobs, func(a, b *job) int { return cmp.Compare(a.Scale, b.Scale) })
	lead := *largest
	if err := lead.makeRoomFor(jobs); err != nil {
		return err
	}
	l, err := lead.layOut()
	if err != nil {
		return err
	}
	for _, j := range jobs {
		scaled, err := j.follow(l, lead.Scale)
		if err == nil {
			j.keeping = lead.keeping
			err = j.publish(scaled)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isWhole(v float64) bool { return math.Abs(v-math.Round(v)) < 1e-4 }

// makeRoomFor widens the gaps and narrows the sheet so that every variant keeps its own rules once scaled.
func (j *job) makeRoomFor(jobs []*job) error {
	const coarsestGrid = 32
	misses := func(v *job) bool { return !v.variant.AllowFraction && !isWhole(float64(j.grid)*v.Scale/j.Scale) }
	for j.grid = 1; slices.ContainsFunc(jobs, misses); j.grid++ {
		if j.grid == coarsestGrid {
			return badSetting("the variants' scales have no common divisor up to %d, so their layouts cannot be identical; give allowfraction", coarsestGrid)
		}
	}
	j.sources = nil
	for _, v := range jobs {
		ratio, rounding := v.Scale/j.Scale, 0
		if !isWhole(float64(j.grid) * ratio) {
			rounding = 3 // a pixel at each end of the box, and one for its place
		}
		needed := func(n int) int { return roundUp(ceilScaled(n+rounding, 1/ratio), j.grid) }
		j.gap, j.edge = max(j.gap, needed(*v.ShapePadding+2**v.Extrude)), max(j.edge, needed(*v.BorderPadding+*v.Extrude))
		j.MaxWidth, j.MaxHeight = min(j.MaxWidth, floorScaled(v.MaxWidth, 1/ratio)), min(j.MaxHeight, floorScaled(v.MaxHeight, 1/ratio))
		j.sources = append(j.sources, v.sources...)
	}
	slices.SortFunc(j.sources, func(a, b *source) int { return strings.Compare(a.Name, b.Name) })
	j.sources = slices.Compact(j.sources)
	return nil
}

// follow returns the lead's layout at this job's scale.
func (j *job) follow(lead *layout, leadScale float64) (*layout, error) {
	ratio := j.Scale / leadScale
	byName := map[string]*sprite{}
	for _, s := range lead.sprites {
		byName[s.Name] = s
	}
	l := &layout{sprites: make([]*sprite, len(j.sources))}
	err := eachSource(j.ctx, j.sources, func(i int, s *source) (err error) {
		l.sprites[i], err = j.prepareLike(s, byName[s.Name], leadScale)
		return err
	})
	if err != nil {
		return nil, err
	}
	cells := map[*cell]*cell{}
	for _, s := range l.sprites {
		from := byName[s.Name].cell
		if cells[from] == nil {
			c := &cell{first: s, page: from.page, rotation: from.rotation, kept: from.kept}
			c.at = image.Pt(floorScaled(from.at.X, ratio), floorScaled(from.at.Y, ratio))
			cells[from], l.cells = c, append(l.cells, c)
		}
		s.cell = cells[from]
		s.W, s.H = s.cell.first.W, s.cell.first.H
	}
	for _, size := range lead.pages {
		l.pages = append(l.pages, j.legalSize(image.Pt(ceilScaled(size.X, ratio), ceilScaled(size.Y, ratio))))
	}
	return l, nil
}

// prepareLike scales a source and cuts from it the box that the lead's sprite has.
func (j *job) prepareLike(src *source, lead *sprite, leadScale float64) (*sprite, error) {
	s, img, err := j.decode(src)
	if err != nil {
		return nil, err
	}
	if s.marked() && j.Scale != leadScale {
		return nil, unsupported("%s is a .9.png, which is never scaled, so the variants cannot have an identical layout", src.origin())
	}
	ratio := j.Scale / leadScale
	scale := func(r image.Rectangle) image.Rectangle {
		return image.Rect(floorScaled(r.Min.X, ratio), floorScaled(r.Min.Y, ratio), ceilScaled(r.Max.X, ratio), ceilScaled(r.Max.Y, ratio))
	}
	size, stretched := img.Rect.Size(), lead.scaled
	step := geom.V(float64(size.X)/float64(stretched.X)/ratio, float64(size.Y)/float64(stretched.Y)/ratio)
	s.NinePatch = scaledPatch(s.NinePatch, geom.V(1/step.X, 1/step.Y))
	j.cut(s, resample(img, scale(lead.canvas).Max, step, j.Nearest), scale(lead.box), scale(lead.box))
	return s, nil
}
