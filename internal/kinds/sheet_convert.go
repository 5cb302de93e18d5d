package kinds

import (
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/internal/sheetconv"
)

func (a *sheetAsset) Convert(out string, opts ConvertOptions) ([]safefile.File, diag.List, error) {
	if opts.storesTexture() || opts.Mirror {
		return nil, nil, diag.Errorf(a.file.Pos(), "wrong-kind",
			"--opt, --dither-type, --jpg-quality, --content-protection and --mirror are not for sheets; convert the texture itself, or use copra pack")
	}
	format, known := atlas.FormatFor(out)
	if opts.To != "" {
		var err error
		if format, err = atlas.ParseFormat(opts.To); err != nil {
			return nil, nil, diag.Errorf(diag.Pos{File: out}, "unknown-format", "%w", err)
		}
	} else if !known {
		return nil, nil, diag.Errorf(diag.Pos{File: out}, "unknown-format", "cannot tell the sheet format from %q; end it in .plist, .json, .atlas or .xml, or say --to", out)
	}
	files, losses, err := sheetconv.Convert(a.file.FS, a.sheet, a.file.SheetOptions(), format, out)
	if doc, plistErr := a.file.Plist(); plistErr == nil && err == nil {
		losses = append(losses, sheetconv.UnknownKeys(doc)...)
	}
	return files, losses, err
}
