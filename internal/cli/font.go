package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/fontgen"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/texture"
)

type fontFlags struct {
	fontgen.Options
	out                  string
	index                int
	charFiles, fallbacks []string
	asJSON               bool
}

// madeFont is the JSON of copra font.
type madeFont struct {
	written
	Glyphs   int `json:"glyphs"`
	Kernings int `json:"kernings"`
	Width    int `json:"width"`
	Height   int `json:"height"`
}

func (a *app) fontCommand() *cobra.Command {
	var flags fontFlags
	cmd := &cobra.Command{
		Use:     "font TYPEFACE -o FONT.fnt",
		GroupID: groupSheets,
		Short:   "Make a BMFont from a TrueType or OpenType file",
		Long: `Make a BMFont that cocos loads: FONT.fnt, and FONT.png beside it. It holds the
characters of --chars and --chars-from, or printable ASCII if neither is given.`,
		Example: "  copra font NotoSansSC.otf --size 24 --chars-from zh.strings --chars 0123456789 -o ui.fnt",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.makeFont(args[0], flags) },
	}
	addOutputFlag(cmd, &flags.out, "the .fnt `FILE` to write")
	f := cmd.Flags()
	f.IntVar(&flags.Size, "size", 32, "the height of an em, in `PIXELS`")
	f.StringVar(&flags.Chars, "chars", "", "include the characters of this `TEXT`")
	f.StringArrayVar(&flags.charFiles, "chars-from", nil, "include the characters that a text or locale `FILE` uses (repeatable)")
	f.StringArrayVar(&flags.fallbacks, "fallback", nil, "a `TYPEFACE` for the characters that the first lacks (repeatable)")
	f.IntVar(&flags.index, "face", 0, "take face `N` of a .ttc collection")
	f.Var(parsed(&flags.Color, parseColor), "color", "the letters' `COLOR` (default white, which a game can tint)")
	f.IntVar(&flags.Outline, "outline", 0, "draw a border of this many `PIXELS`")
	f.Var(parsed(&flags.OutlineColor, parseColor), "outline-color", "the border's `COLOR` (default black)")
	f.IntVar(&flags.MaxSide, "max-size", 2048, "the longest side of the image, in `PIXELS`")
	f.BoolVar(&flags.asJSON, "json", false, "print what was made as JSON")
	a.addShared(cmd, textFlags|flagConfigKey)
	return cmd
}

func (f *fontFlags) check() error {
	switch {
	case !strings.EqualFold(filepath.Ext(f.out), ".fnt"):
		return usagef("-o must name a .fnt file; its .png is written beside it")
	case f.Size < 1 || f.Size > fontgen.MaxSize:
		return usagef("--size must be 1 to %d", fontgen.MaxSize)
	case f.Outline < 0 || f.Outline > fontgen.MaxOutline:
		return usagef("--outline must be 0 to %d", fontgen.MaxOutline)
	case f.MaxSide < 1 || f.MaxSide > fontgen.MaxSide:
		return usagef("--max-size must be 1 to %d", fontgen.MaxSide)
	}
	return nil
}

func (a *app) makeFont(typeface string, flags fontFlags) error {
	if err := flags.check(); err != nil {
		return err
	}
	env, err := a.env()
	if err != nil {
		return err
	}
	typefaces, err := readTypefaces(env, append([]string{typeface}, flags.fallbacks...), flags.index)
	if err != nil {
		return err
	}
	if flags.Chars, err = readChars(env, flags.Chars, flags.charFiles); err != nil {
		return err
	}
	imagePath := strings.TrimSuffix(flags.out, filepath.Ext(flags.out)) + ".png"
	if err := checkFontImage(flags.out, imagePath); err != nil {
		return err
	}
	flags.Image = filepath.Base(imagePath)
	stop := a.term.busy("drawing the letters")
	font, page, err := fontgen.Make(typefaces, flags.Options)
	stop()
	if err != nil {
		return err
	}
	a.report(font.Warnings)
	fnt, _, err := font.Encode(label.BMFontText)
	if err != nil {
		return err
	}
	png, err := texture.Encode(page, nil)
	if err != nil {
		return err
	}
	if err := safefile.WriteAll(safefile.File{Path: imagePath, Data: png}, safefile.File{Path: flags.out, Data: fnt}); err != nil {
		return err
	}
	if flags.asJSON {
		return a.printJSON(madeFont{wrote(flags.out, imagePath), len(font.Glyphs), len(font.Kerning), page.Rect.Dx(), page.Rect.Dy()})
	}
	fmt.Fprintf(a.stdout, "Wrote %s and %s: %s, %s, %dx%d\n", flags.out, imagePath,
		human.Count(len(font.Glyphs), "glyph"), human.Count(len(font.Kerning), "kerning pair"), page.Rect.Dx(), page.Rect.Dy())
	return nil
}

// checkFontImage refuses to replace any image but the font's own: the user named only the .fnt.
func checkFontImage(fontPath, imagePath string) error {
	dir, image := os.DirFS(filepath.Dir(fontPath)), filepath.Base(imagePath)
	if !respath.IsFile(dir, image) {
		return nil
	}
	old, err := label.Open(dir, filepath.Base(fontPath), nil)
	if err == nil && slices.ContainsFunc(old.Pages, func(page label.Page) bool { return strings.EqualFold(page.File, image) }) {
		return nil
	}
	return diag.Errorf(diag.Pos{File: imagePath}, "unsafe-output", "not written: the font's image would replace this one; move it, or choose another name with -o")
}

func readTypefaces(env *kinds.Env, paths []string, index int) ([]*fontgen.Typeface, error) {
	var typefaces []*fontgen.Typeface
	for _, name := range names(paths) {
		data, err := env.File(name).Bytes()
		if err != nil {
			return nil, err
		}
		typeface, err := fontgen.ParseTypeface(name, data, index)
		if err != nil {
			return nil, err
		}
		typefaces, index = append(typefaces, typeface), 0
	}
	return typefaces, nil
}

func readChars(env *kinds.Env, chars string, paths []string) (string, error) {
	if chars == "" && len(paths) == 0 {
		return fontgen.ASCII, nil
	}
	for _, name := range names(paths) {
		data, err := env.File(name).Bytes()
		if err == nil && orxconf.IsEncrypted(data) {
			data, err = orxconf.Decrypt(name, data, env.ConfigKey)
		}
		if err != nil {
			return "", err
		}
		more, err := fontgen.CharsIn(name, data, env.Encoding)
		if err != nil {
			return "", err
		}
		chars += more
	}
	return chars, nil
}
