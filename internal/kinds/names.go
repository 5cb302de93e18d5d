package kinds

import "slices"

// Named is an asset that holds things which a user picks by name: frames, animations or sections.
type Named interface {
	Names() []string
}

func (a *sheetAsset) Names() (names []string) {
	for i := range a.sheet.Frames {
		frame := &a.sheet.Frames[i]
		names = append(append(names, frame.Name), frame.Aliases...)
	}
	return names
}

func (a *animationAsset) Names() (names []string) {
	for _, clip := range a.file.Clips {
		names = append(names, clip.Name)
	}
	return names
}

// Names returns the names of the sections.
func (c *Config) Names() []string { return slices.Collect(c.SectionNames()) }
