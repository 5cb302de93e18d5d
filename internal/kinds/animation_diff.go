package kinds

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/copra-kit/copra/anim"
)

// Diff compares the clips by name, as written; it reads no sheet.
func (a *animationAsset) Diff(newer Asset, _ DiffOptions) (*Difference, error) {
	b, ok := newer.(*animationAsset)
	if !ok {
		return nil, errors.New("animations can only be compared with animations")
	}
	return &Difference{Changes: clipChanges(a.file.Clips, b.file.Clips)}, nil
}

func clipChanges(older, newer []*anim.Clip) (changes []Change) {
	pairs := map[string][2]*anim.Clip{}
	for side, clips := range [2][]*anim.Clip{older, newer} {
		for _, clip := range clips {
			pair := pairs[clip.Name]
			pair[side] = clip
			pairs[clip.Name] = pair
		}
	}
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		switch x, y := pairs[name][0], pairs[name][1]; {
		case x == nil:
			changes = append(changes, Change{Op: "added", Name: name, New: clipCaption(y)})
		case y == nil:
			changes = append(changes, Change{Op: "removed", Name: name, Old: clipCaption(x)})
		default:
			if before, after := firstClipDifference(x, y); before != after {
				changes = append(changes, Change{Op: "changed", Name: name, Old: before, New: after})
			}
		}
	}
	return changes
}

func firstClipDifference(x, y *anim.Clip) (before, after string) {
	facts := func(c *anim.Clip) []string {
		list := []string{clipCaption(c), fmt.Sprintf("loops %d", c.Loops), fmt.Sprintf("restore %t", c.Restore)}
		for i, key := range c.Keys() {
			list = append(list, fmt.Sprintf("frame %d %q for %.6g s%s", i+1, key.Name, key.Duration, notificationJSON(key.Notification)))
		}
		return list
	}
	xs, ys := facts(x), facts(y)
	for i := range min(len(xs), len(ys)) {
		if xs[i] != ys[i] {
			return xs[i], ys[i]
		}
	}
	return "", ""
}
