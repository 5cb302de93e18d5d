package particle

import (
	"math"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// Encode returns the effect as a file, and warnings about what the format cannot hold.
//
// In the format that d was read from, it is that file with only the changed keys
// rewritten, and byte for byte the same if there are none. Otherwise it is a new
// file with every key.
func (d *Def) Encode(format Format) (data []byte, lost diag.List, err error) {
	if format != Plist && format != Pex {
		return nil, nil, diag.Unsupportedf(diag.Pos{}, "unknown-format", "an effect is written as plist or pex, not as %q", format)
	}
	if err := d.Validate(); err != nil {
		return nil, nil, err
	}
	if d.origin != nil && d.origin.format == format {
		return d.encodeChanges()
	}
	entries := slices.DeleteFunc(d.entries(), d.isOptional)
	if format == Plist {
		slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
		data, err = newPlist(entries)
		return data, nil, err
	}
	portable := *d
	if d.Name != "" && d.Mode == RadiusMode && d.Dialect == Cocos2dx { // the name goes, and its effect must stay
		for _, r := range []*Range{&portable.StartRadius, &portable.EndRadius, &portable.Orbit} {
			r.Value = math.Trunc(r.Value)
		}
	}
	entries, lost = d.fitPex(slices.DeleteFunc(portable.entries(), d.isOptional))
	data, err = newPex(entries)
	return data, lost, err
}

// isOptional reports whether a new file says the same without the entry.
func (d *Def) isOptional(e entry) bool {
	switch e.key {
	case keyName, keyTextureData:
		return e.value == ""
	case keyRate:
		return d.EmissionRate == 0
	case keyPositionType:
		return d.PositionType == Relative
	}
	return false
}

// fitPex drops the keys that no player of .pex files reads.
func (d *Def) fitPex(entries []entry) (kept []entry, lost diag.List) {
	for _, e := range entries {
		if !slices.Contains([]string{keyName, keyRate, keyPositionType, "rotationIsDir"}, e.key) {
			kept = append(kept, e)
		} else if text := e.String(); text != "0" && text != "" {
			lost = append(lost, d.warning(e.key, "lost", "a .pex file cannot hold %s, which is %q", e.key, text))
		}
	}
	return kept, lost
}

func (d *Def) encodeChanges() (data []byte, lost diag.List, err error) {
	o := d.origin
	before := o.loaded.entries()
	_, creatorNumbers := o.usesCreatorFactors()
	var changed []entry
	for i, e := range d.entries() {
		if e == before[i] {
			continue
		}
		if creatorNumbers && e.key == keyBlendSrc {
			e.value = slices.Index(creatorFactors, d.Blend.Src)
		} else if creatorNumbers && e.key == keyBlendDst {
			e.value = slices.Index(creatorFactors, d.Blend.Dst)
		}
		changed = append(changed, e)
	}
	if keys, ok := o.keys.(pexKeys); ok {
		changed, lost = d.fitPex(changed)
		data, err = keys.splice(changed)
	} else {
		data, err = o.splicePlist(changed)
	}
	return data, lost, err
}
