package save

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"strconv"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
)

// An export is this line, each record as two counted strings, a zero, and a SHA-256 of all that.
const (
	exportTitle = "Copra save export "
	exportMagic = exportTitle + "1\n"
)

// ImportOptions adjusts [Import]. Nil means the defaults.
type ImportOptions struct {
	// MaxBytes is the largest export to read. Zero means 1 GiB.
	MaxBytes int64
	// MaxRecords is the most records to read. Zero means 8,388,608.
	MaxRecords int
}

// SniffExport reports whether a file that starts with head was written by [Export], of any version.
func SniffExport(head []byte) bool { return bytes.HasPrefix(head, []byte(exportTitle)) }

// Export writes every record in a form that any store on any platform can
// import. The same records always give the same bytes.
func Export(w io.Writer, store Store) error {
	sum := sha256.New()
	out := bufio.NewWriter(io.MultiWriter(w, sum))
	pending := []byte(exportMagic)
	err := store.Iterate("", func(key string, value []byte) error {
		pending = append(binary.AppendUvarint(pending, uint64(len(key))), key...)
		pending = append(binary.AppendUvarint(pending, uint64(len(value))), value...)
		_, err := out.Write(pending)
		pending = pending[:0]
		return err
	})
	if err != nil {
		return err
	}
	if _, err := out.Write(append(pending, 0)); err != nil {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	_, err = w.Write(sum.Sum(nil))
	return err
}

// Import replaces everything in store with the records of an export, in one
// batch. A damaged export changes nothing. Errors call the export name.
func Import(store Store, name string, r io.Reader, opts *ImportOptions) error {
	var limits ImportOptions
	if opts != nil {
		limits = *opts
	}
	at := diag.Pos{File: name}
	body, err := readExport(at, r, min(cmp.Or(limits.MaxBytes, 1<<30), 1<<62))
	if err != nil {
		return err
	}
	records, err := parseExport(at, body, cmp.Or(limits.MaxRecords, 1<<23))
	if err != nil {
		return err
	}
	var batch Batch
	err = store.Iterate("", func(key string, _ []byte) error {
		batch.Delete(key)
		return nil
	})
	if err != nil {
		return err
	}
	batch.Changes = append(batch.Changes, records.Changes...)
	return store.Commit(&batch)
}

// readExport returns what lies between the first line and the hash, once the hash has vouched for it.
func readExport(at diag.Pos, r io.Reader, maxBytes int64) ([]byte, error) {
	if err := respath.CheckSize(at.File, r, maxBytes); err != nil {
		return nil, err
	}
	in := bufio.NewReader(io.LimitReader(r, maxBytes+1))
	if head, _ := in.Peek(len(exportMagic) + sha256.Size); len(head) >= len(exportMagic) {
		if err := checkFirstLine(at, head); err != nil {
			return nil, err
		}
	}
	data, err := io.ReadAll(in)
	if err != nil {
		return nil, diag.Errorf(at, "io", "cannot read the export: %w", err)
	}
	if int64(len(data)) > maxBytes {
		return nil, diag.Errorf(at, "too-large", "the export is larger than %d bytes (MaxBytes)", maxBytes)
	}
	end := len(data) - sha256.Size
	if end < len(exportMagic) || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, diag.Errorf(at, "save-damaged", "%w: the export was cut short or changed", ErrDamaged)
	}
	return data[len(exportMagic):end], nil
}

func checkFirstLine(at diag.Pos, head []byte) error {
	if !SniffExport(head) {
		return diag.Errorf(at, "not-save", "this is not an exported save")
	}
	number, _, _ := bytes.Cut(head[len(exportTitle):], []byte("\n"))
	if version, _ := strconv.Atoi(string(number)); version > 1 {
		return diag.Unsupportedf(at, "unsupported-version", "the export has format version %d, and this Copra reads version 1", version)
	}
	return nil
}

func parseExport(at diag.Pos, body []byte, maxRecords int) (*Batch, error) {
	count, err := countRecords(at, body, maxRecords)
	if err != nil {
		return nil, err
	}
	batch := Batch{Changes: make([]Change, 0, count)}
	for range count {
		key, rest, _ := cutCounted(body)
		value, rest, _ := cutCounted(rest)
		batch.Put(string(key), value)
		body = rest
	}
	return &batch, nil
}

// countRecords allocates nothing: a record of four bytes takes many times that in a batch.
func countRecords(at diag.Pos, body []byte, maxRecords int) (count int, err error) {
	for ; !bytes.Equal(body, []byte{0}); count++ {
		_, rest, keyOK := cutCounted(body)
		_, rest, valueOK := cutCounted(rest)
		if !keyOK || !valueOK {
			return 0, diag.Errorf(at, "save-damaged", "%w: record %d runs past the end", ErrDamaged, count+1)
		}
		if count >= maxRecords {
			return 0, diag.Errorf(at, "too-large", "the export has more than %d records (MaxRecords)", maxRecords)
		}
		body = rest
	}
	return count, nil
}

func cutCounted(data []byte) (field, rest []byte, ok bool) {
	length, n := binary.Uvarint(data)
	if n <= 0 || length > uint64(len(data)-n) {
		return nil, nil, false
	}
	return data[n:][:length], data[n:][length:], true
}
