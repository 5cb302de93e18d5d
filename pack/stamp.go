package pack

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/texture"
)

// A stamp is "$Copra:SmartUpdate:INPUTS:OUTPUTS$": a hash of the settings and
// images, and one of the files made from them, so that an edit to either is seen.
const stampPrefix = "$Copra:SmartUpdate:"

// packerVersion must rise whenever the same project would give other pixels or frames.
const packerVersion = 1

func isOurStamp(stamp string) bool { return strings.HasPrefix(stamp, stampPrefix) }

// hash covers the image and its own settings, but not where its file lies.
func (s *source) hash() (sum [sha256.Size]byte) {
	h := sha256.New()
	own := entryOf(s.Sprite)
	own.File = ""
	settings, _ := json.Marshal(own) // only a NaN fails, and it then hashes as nothing
	h.Write(settings)
	h.Write(s.data)
	if s.Image != nil {
		img := texture.Straight(s.Image)
		fmt.Fprint(h, img.Rect.Size())
		for y := img.Rect.Min.Y; y < img.Rect.Max.Y && !img.Rect.Empty(); y++ {
			h.Write(row(img, y))
		}
	}
	return [sha256.Size]byte(h.Sum(nil))
}

// hashInputs leaves out paths, so that a sheet has the same bytes wherever it is built.
func (j *job) hashInputs() string {
	asked, record := j.asked, *j.record
	asked.Inputs, asked.Sprites, asked.Data, asked.Texture, record.Sprites = nil, nil, "", "", nil
	if j.Texture != "" {
		asked.Texture = j.textureReference(numbered(j.Data, 0), 0)
	}
	h := sha256.New()
	key := ""
	if j.Protect {
		key = strings.ToLower(j.Key)
	}
	_ = json.NewEncoder(h).Encode([]any{packerVersion, asked, asked.Anchor, record, record.carried, key})
	for _, s := range j.sources {
		h.Write(s.digest[:])
	}
	return fmt.Sprintf("%.16x", h.Sum(nil))
}

// blankStamp stands in a data file while that file is hashed.
func (j *job) blankStamp() string {
	return stampPrefix + j.inputs + ":" + strings.Repeat("0", 32) + "$"
}

func (j *job) stampFor(blanked []byte, sheets int, textures []File) string {
	h := sha256.New()
	fmt.Fprintln(h, sheets)
	h.Write(blanked)
	for _, t := range textures {
		h.Write(t.Data)
	}
	return fmt.Sprintf("%s%s:%.16x$", stampPrefix, j.inputs, h.Sum(nil))
}

// stampedData encodes the nth of so many sheets.
func (j *job) stampedData(sheet *atlas.Sheet, n, sheets int, textures []File) ([]byte, error) {
	sheet.Stamp = j.blankStamp()
	data, lost, err := sheet.Encode(j.Format)
	if err != nil {
		return nil, err
	}
	j.result.Warnings = append(j.result.Warnings, lost...)
	if j.keeping && n < len(j.old.sheets) && j.old.sheets[n].Format == readBackAs(j.Format) {
		data = j.spliceOrRewrite(j.old.data[n], j.old.sheets[n], sheet, data)
	}
	sheet.Stamp = j.stampFor(data, sheets, textures)
	return bytes.Replace(data, []byte(j.blankStamp()), []byte(sheet.Stamp), 1), nil
}

// readBackAs returns the format that a file written in one is taken for.
func readBackAs(format atlas.Format) atlas.Format {
	return cmp.Or(map[atlas.Format]atlas.Format{atlas.Phaser: atlas.JSONHash, atlas.PhaserArray: atlas.JSONArray}[format], format)
}

// outOfDate reports whether anything differs from what the old sheets' stamps describe.
func (j *job) outOfDate() bool {
	for n, sheet := range j.old.sheets {
		if !strings.HasPrefix(sheet.Stamp, stampPrefix+j.inputs) {
			return true
		}
		var textures []File
		for page := range sheet.Pages {
			image, err := respath.Read(j.fsys, j.textureFile(n+page), 4*int64(j.MaxPixels)+1<<20)
			if err != nil {
				return true
			}
			textures = append(textures, File{Data: image})
		}
		blanked := bytes.Replace(j.old.data[n], []byte(sheet.Stamp), []byte(j.blankStamp()), 1)
		if sheet.Stamp != j.stampFor(blanked, len(j.old.sheets), textures) {
			return true
		}
	}
	return len(j.old.sheets) == 0
}
