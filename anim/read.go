package anim

import (
	"math"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/plist"
)

// FromPlist is [Parse] for a property list that is already parsed.
func FromPlist(doc *plist.Document, opts *Options) (*File, error) {
	animations, properties := doc.Root().Get("animations"), doc.Root().Get("properties")
	if animations.Kind() != plist.KindDict {
		return nil, diag.Errorf(diag.Pos{File: doc.Name()}, "not-animation", `this is not an animation file: it has no dictionary of "animations"`)
	}
	file := &File{Name: doc.Name(), Format: formatOf(doc), Warnings: slices.Clone(doc.Warnings())}
	if file.Format != 1 && file.Format != 2 {
		return nil, diag.Unsupportedf(properties.Get("format").Pos(), "animation-format", "format %d is none of cocos's, which are 1 and 2", file.Format)
	}
	if properties.Exists() && (!properties.Get("format").Exists() || !properties.Get("spritesheets").Exists()) {
		file.warn(properties, "incomplete-properties", `cocos2d-x 4 throws unless "properties" has both "format" and "spritesheets"`)
	}
	for _, sheet := range properties.Get("spritesheets").Items() {
		file.Sheets = append(file.Sheets, SheetRef{sheet.Text(), sheet.Pos()})
	}
	limit, keys := opts.withDefaults().MaxKeys, 0
	for name, entry := range animations.Entries() {
		frames := entry.Get("frames")
		if keys += frames.Len(); keys > limit {
			return nil, frames.Errorf("too-many-keys", "the file has more than the limit of %d keys", limit)
		}
		if frames.Kind() != plist.KindArray || frames.Len() == 0 {
			file.warn(entry, "empty-animation", "animation %q has no frames, so the engine skips it", name)
			continue
		}
		file.written = append(file.written, file.readClip(name, entry))
	}
	file.Clips = slices.Clone(file.written)
	return file, nil
}

func formatOf(doc *plist.Document) int {
	if format := doc.Root().Get("properties").Get("format"); format.Exists() {
		return format.Int()
	}
	return 1
}

func (f *File) readClip(name string, entry plist.Value) *Clip {
	clip := &Clip{Name: name, Loops: 1, Unit: entry.Get(unitKey(f.Format)).Float()}
	frames := entry.Get("frames")
	if holdsDicts := frames.Index(0).Kind() == plist.KindDict; holdsDicts != (f.Format == 2) {
		f.warn(frames, "format-mismatch", "animation %q is written for format %d, but the file is format %d", name, 3-f.Format, f.Format)
	}
	keys := make([]Key, 0, frames.Len())
	for _, frame := range frames.Items() {
		if f.Format == 1 {
			keys = append(keys, Key{Name: frame.Text(), Duration: clip.Unit, origin: frame})
		} else {
			keys = append(keys, readKey(frame, clip.Unit))
		}
	}
	clip.setKeys(keys)
	if f.Format == 2 {
		clip.Restore = entry.Get("restoreOriginalFrame").Bool()
		if loops := entry.Get("loops"); loops.Exists() {
			clip.Loops = loops.Int()
		}
		// The engine's count is unsigned, so some files write -1 as its largest value.
		if clip.Loops < 0 || clip.Loops >= math.MaxInt32 {
			clip.Loops = Forever
		}
	}
	if clip.Duration() == 0 {
		f.warn(entry, "no-duration", "animation %q takes no time, so it ends as soon as it starts", name)
	}
	return clip
}

func unitKey(format int) string {
	if format == 1 {
		return "delay"
	}
	return "delayPerUnit"
}

func readKey(frame plist.Value, unit float64) Key {
	name := frame.Get("spriteframe")
	key := Key{Name: name.Text(), Duration: frame.Get("delayUnits").Float() * unit, origin: name}
	if !name.Exists() {
		key.origin = frame
	}
	if notification := frame.Get("notification"); notification.Len() > 0 {
		key.Notification, _ = plain(notification).(map[string]any)
	}
	return key
}

// plain turns a value into Go's own types. A date or data becomes its text.
func plain(v plist.Value) any {
	switch v.Kind() {
	case plist.KindDict:
		dict := make(map[string]any, v.Len())
		for key, value := range v.Entries() {
			dict[key] = plain(value)
		}
		return dict
	case plist.KindArray:
		array := make([]any, 0, v.Len())
		for _, item := range v.Items() {
			array = append(array, plain(item))
		}
		return array
	case plist.KindInteger:
		n, _ := v.Int64()
		return n
	case plist.KindReal:
		return v.Float()
	case plist.KindBool:
		return v.Bool()
	}
	return v.Text()
}

func (f *File) warn(at plist.Value, code, format string, args ...any) {
	f.Warnings = append(f.Warnings, at.Warningf(code, format, args...))
}

// SniffPlist reports whether a property list is meant as an animation file, and
// is not some other data with a key called "animations".
func SniffPlist(doc *plist.Document) bool {
	animations := doc.Root().Get("animations")
	for _, entry := range animations.Entries() {
		if entry.Get("frames").Kind() == plist.KindArray {
			return true
		}
	}
	return animations.Kind() == plist.KindDict && doc.Root().Get("properties").Get("format").Exists()
}
