// Command plist measures reading, writing and editing property lists, against
// howett.net/plist and pugixml, on a sheet of 5,000 frames.
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"
	"time"

	howett "howett.net/plist"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/bench/internal/sheetgen"
	"github.com/copra-kit/copra/plist"
)

type layout struct {
	name string
	data []byte
}

func main() {
	measure.Main(func(r *measure.Report) {
		sheet := sheetgen.New(5000, 1)
		xml, binary := sheet.XML("    ", "\n"), sheet.Binary()
		layouts := []layout{{"spaces and LF", xml}, {"tabs and CRLF", sheet.XML("\t", "\r\n")}}
		r.Part("parse", func() {
			for _, l := range layouts {
				parsing(r, "XML parse, "+l.name, l.data, 40)
				allocations := testing.AllocsPerRun(3, func() { parse(l.data) })
				r.Row("XML parse, "+l.name+", allocations", fmt.Sprint(allocations), "", "", "<= 50", allocations <= 50)
			}
			parsing(r, "binary parse", binary, 3)
		})
		r.Part("pugixml", func() { againstPugixml(r, layouts) })
		r.Part("structs", func() {
			decoding(r, "XML into structs", xml, sheet, 25)
			decoding(r, "binary into structs", binary, sheet, 3.5)
		})
		r.Part("write", func() {
			writing(r, "XML write", sheet, plist.XMLFormat, howett.XMLFormat, 8)
			writing(r, "binary write", sheet, plist.BinaryFormat, howett.BinaryFormat, 6)
		})
		r.Part("scale", func() { scaling(r, xml, sheetgen.New(50000, 1).XML("    ", "\n")) })
	})
}

func parse(data []byte) *plist.Document { return measure.Must(plist.Parse("sheet.plist", data, nil)) }

func parsing(r *measure.Report, name string, data []byte, target float64) {
	var ours, theirs any
	measure.Check(parse(data).Root().Decode(&ours))
	measure.Must(howett.Unmarshal(data, &theirs))
	measure.Agree(name+": same values", true, reflect.DeepEqual(ours, theirs))
	times := measure.Race(func() { parse(data) }, func() { measure.Must(howett.Unmarshal(data, new(any))) })
	r.Faster(name+", against howett", times[0], times[1], target)
}

func decoding(r *measure.Report, name string, data []byte, want *sheetgen.Sheet, target float64) {
	var ours, theirs sheetgen.Sheet
	times := measure.Race(func() {
		ours = sheetgen.Sheet{}
		measure.Must(plist.Unmarshal(data, &ours))
	}, func() {
		theirs = sheetgen.Sheet{}
		measure.Must(howett.Unmarshal(data, &theirs))
	})
	measure.Agree(name+": same values", true, reflect.DeepEqual(&ours, want) && reflect.DeepEqual(&theirs, want))
	r.Faster(name+", against howett", times[0], times[1], target)
}

func writing(r *measure.Report, name string, sheet *sheetgen.Sheet, format plist.Format, theirFormat int, target float64) {
	var ours, theirs []byte
	times := measure.Race(
		func() { ours = measure.Must(plist.MarshalIndent(sheet, format, "\t")) },
		func() { theirs = measure.Must(howett.MarshalIndent(sheet, theirFormat, "\t")) })
	var oursRead, theirsRead sheetgen.Sheet
	measure.Must(howett.Unmarshal(ours, &oursRead))
	measure.Must(plist.Unmarshal(theirs, &theirsRead))
	measure.Agree(name+": each reads the other's", true, reflect.DeepEqual(&oursRead, sheet) && reflect.DeepEqual(&theirsRead, sheet))
	r.Faster(name+", against howett", times[0], times[1], target)
}

func scaling(r *measure.Report, small, large []byte) {
	perMegabyte := func(name string, job func([]byte), atMost float64) {
		times := measure.Race(func() { job(large) }, func() { job(small) })
		measure.AtMost(r, name+" per MB: 50,000 frames against 5,000",
			times[0]*1e6/time.Duration(len(large)), times[1]*1e6/time.Duration(len(small)), measure.Duration, atMost)
	}
	perMegabyte("XML parse", func(data []byte) { parse(data) }, 1.5)
	perMegabyte("editing every frame", editEveryFrame, 2)

	// The file plus all that parsing allocates is a ceiling on the peak.
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	parse(large)
	runtime.ReadMemStats(&after)
	size := uint64(len(large))
	measure.AtMost(r, "peak memory at 50,000 frames, against the file", size+after.TotalAlloc-before.TotalAlloc, size, measure.Bytes, 3)
}

func editEveryFrame(data []byte) {
	doc := parse(data)
	measure.Check(doc.Edit(func(b *plist.Batch) error {
		for name := range doc.Root().Get("frames").Keys() {
			measure.Check(b.Set(plist.Path{"frames", name, "offset"}, "{0.25,0}"))
		}
		return nil
	}))
}
