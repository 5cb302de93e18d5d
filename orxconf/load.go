package orxconf

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
)

// maxReports keeps a file that is not config at all from burying its reader.
const maxReports = 200

// A loader carries one top-level load through its includes.
type loader struct {
	cfg  *Config
	fsys fs.FS // nil when loading from bytes
	root string

	folders      []string
	readResource bool
	opened       map[string]*file
	nesting      []nested
	run          *run

	bytes    int64
	includes int
	appended int

	reports  diag.List
	reported map[report]bool
	stopped  bool

	// borrower is the section whose entries end the current slab.
	borrower *section
}

type report struct {
	at   place
	code string
}

// apply performs a load. After an error the config is fit only to be dropped.
func (c *Config) apply(from layer) error {
	l := &loader{cfg: c, fsys: from.fsys, root: path.Dir(from.name), opened: map[string]*file{}}
	l.folders = append([]string{l.root}, c.opts.SearchPaths...)
	l.run = &run{cfg: c, rng: c.opts.Rand, permanent: true}
	f, err := l.open(from.name, from.data)
	if err != nil {
		return err
	}
	c.reserve(min(strings.Count(f.text, "["), len(f.text)/64))
	l.parseFile(f, nil, place{})
	c.compact()
	if !l.stopped {
		c.chooseDefaultParent()
		l.reports = append(l.reports, c.settle()...)
	}
	if err := l.reports.Err(); err != nil {
		return err
	}
	c.Warnings = append(slices.Clip(c.Warnings), l.reports...)
	c.history = append(slices.Clip(c.history), from)
	return nil
}

func (c *Config) chooseDefaultParent() {
	if c.defaultParent != nil {
		return
	}
	value := c.Section(configSection).Get("DefaultParent")
	if !value.Exists() {
		return
	}
	if name, err := value.Text(nil); err == nil && name != "" {
		if c.sections[name] == nil {
			c.sections[name] = &section{name: name} // listed if a later load declares it
		}
		c.defaultParent = c.sections[name]
	}
}

// settle brings what is derived from the sections up to date, and returns the
// cycles among parents.
func (c *Config) settle() diag.List {
	c.aliasColors()
	return c.parentCycles()
}

// open reads a file once however often it is included. Without a file system,
// data is its content.
func (l *loader) open(name string, data []byte) (*file, error) {
	if f := l.opened[name]; f != nil {
		return f, nil
	}
	opts := &l.cfg.opts
	if overlay, ok := opts.Overlay[name]; ok {
		data = bytes.Clone(overlay)
	} else if l.fsys != nil {
		var err error
		if data, err = respath.Read(l.fsys, name, opts.MaxBytes); err != nil {
			return nil, err
		}
	}
	if int64(len(data)) > opts.MaxBytes {
		return nil, diag.Errorf(diag.Pos{File: name}, "too-large", "the file has %d bytes; the limit is %d", len(data), opts.MaxBytes)
	}
	f, err := decodeFile(name, data, opts.Key)
	if err != nil {
		return nil, err
	}
	l.opened[name] = f
	if !slices.ContainsFunc(l.cfg.files, func(old *file) bool { return old.name == name }) {
		l.cfg.files = append(l.cfg.files, f)
	}
	return f, nil
}

func decodeFile(name string, data []byte, key string) (*file, error) {
	f := &file{name: name, encrypted: IsEncrypted(data)}
	if f.encrypted {
		var err error
		if data, err = Decrypt(name, data, key); err != nil {
			return nil, err
		}
	}
	// Nothing writes to data again, and a copy would double a load's memory.
	f.text = unsafe.String(unsafe.SliceData(data), len(data))
	if encoding := foreignEncoding(f.text); encoding != "" {
		return nil, diag.Unsupportedf(diag.Pos{File: name}, "unsupported-encoding",
			"the file is %s, which Orx does not read; save it as UTF-8", encoding)
	}
	f.notUTF8 = !utf8.ValidString(f.text)
	f.source = diag.NewSource(name, f.text)
	return f, nil
}

func foreignEncoding(text string) string {
	for _, mark := range [...]struct{ bytes, name string }{
		{"\xff\xfe\x00\x00", "UTF-32"}, {"\x00\x00\xfe\xff", "UTF-32"}, {"\xff\xfe", "UTF-16"}, {"\xfe\xff", "UTF-16"},
		{"+/v8", "UTF-7"}, {"+/v9", "UTF-7"}, {"+/v+", "UTF-7"}, {"+/v/", "UTF-7"}, {"\x84\x31\x95\x33", "GB18030"},
		{"\xf7\x64\x4c", "UTF-1"}, {"\xdd\x73\x66\x73", "UTF-EBCDIC"}, {"\x0e\xfe\xff", "SCSU"}, {"\xfb\xee\x28", "BOCU-1"},
	} {
		if strings.HasPrefix(text, mark.bytes) {
			return mark.name
		}
	}
	if strings.Contains(strings.TrimRight(text[:min(len(text), 64)], "\x00"), "\x00") {
		return "UTF-16 or binary"
	}
	return ""
}

// report records a problem once, though its file may be included many times.
func (l *loader) report(severity diag.Severity, at place, code, format string, args ...any) {
	full := len(l.reports) >= maxReports
	if l.reported[report{at, code}] || full && severity != diag.Error {
		return
	}
	if l.reported == nil {
		l.reported = map[report]bool{}
	}
	l.reported[report{at, code}] = true
	l.reports = append(l.reports, diag.Diagnostic{Severity: severity, Code: code, Pos: at.pos(), Message: fmt.Sprintf(format, args...)})
	l.stopped = l.stopped || full
	if len(l.reports) == maxReports {
		l.reports = append(l.reports, diag.Notef(at.pos(), "more-problems", "later warnings are not shown"))
	}
}

func (l *loader) warn(at place, code, format string, args ...any) {
	l.report(diag.Warning, at, code, format, args...)
}

// stop ends the load with an error.
func (l *loader) stop(err error) {
	l.reports = append(l.reports, diag.From(err)...)
	l.stopped = true
}

// put stores an entry. Sections are nearly always written in one piece, so
// each new one borrows the rest of a slab and gives back what it did not use.
func (l *loader) put(s *section, e *entry) {
	if cap(s.entries) == 0 {
		var spare []entry
		if b := l.borrower; b != nil {
			spare, b.entries = b.entries[len(b.entries):], slices.Clip(b.entries)
		}
		if cap(spare) < 8 {
			spare = make([]entry, 0, min(8+len(e.file.text)/32, 1024))
		}
		s.entries, l.borrower = spare, s
	}
	s.put(e)
}
