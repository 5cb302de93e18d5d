package studio

import (
	"image"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// openSheet is a sheet with as many of its pixels as could be read.
type openSheet struct {
	*atlas.Sheet
	// unread says why pixels are missing. The frames can be shown without them.
	unread diag.List
}

func readSheet(env *kinds.Env, name string) (*openSheet, error) {
	sheet, err := env.File(name).Sheet()
	if err != nil {
		return nil, err
	}
	unread := diag.From(sheet.LoadPixels(env.FS, env.SheetOptions()))
	sheet.MakeTextures()
	return &openSheet{sheet, unread}, nil
}

func loadSheet(c *call) (*openSheet, error) {
	return load(c, "sheet", func() (*openSheet, error) { return readSheet(c.env, c.name) })
}

type sheetPage struct {
	File   string `json:"file"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Type and Memory are empty if the texture cannot be read.
	Type          string  `json:"type"`
	Memory        int64   `json:"memory"`
	Premultiplied bool    `json:"premultiplied"`
	Occupancy     float64 `json:"occupancy"`
}

// sheetFrame is a frame as the page outlines it. Boxes are x, y, width and height.
type sheetFrame struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	Page    int      `json:"page"`
	// Box is on the page. Trim and Stretch are in the source.
	Box     [4]int  `json:"box"`
	Source  [2]int  `json:"source"`
	Trim    [4]int  `json:"trim"`
	Stretch *[4]int `json:"stretch,omitempty"`
	// Turns counts the clockwise quarter turns that the packer gave it.
	Turns  atlas.Rotation `json:"turns"`
	Offset [2]float64     `json:"offset"`
	Anchor *[2]float64    `json:"anchor,omitempty"`
	// Mesh is the corners of its triangles on the page, x then y.
	Mesh []int `json:"mesh,omitempty"`
	Line int   `json:"line"`
}

func pixelBox(r image.Rectangle) [4]int { return [4]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

func describeFrame(f *atlas.Frame) sheetFrame {
	out := sheetFrame{
		Name: f.Name, Aliases: f.Aliases, Page: f.Page, Box: pixelBox(f.Footprint()), Source: [2]int{f.SourceW, f.SourceH},
		Trim: pixelBox(f.TrimRect()), Turns: f.Rotation, Offset: [2]float64{f.Offset().X, f.Offset().Y}, Line: f.Pos().Line,
	}
	if f.Anchor != nil {
		out.Anchor = &[2]float64{f.Anchor.X, f.Anchor.Y}
	}
	if f.NinePatch != nil {
		out.Stretch = new(pixelBox(f.NinePatch.Center))
	}
	if f.Mesh != nil {
		for _, corner := range f.Mesh.Triangles {
			out.Mesh = append(out.Mesh, f.Mesh.UV[corner].X, f.Mesh.UV[corner].Y)
		}
	}
	return out
}

type sheetLayout struct {
	Name   string       `json:"name"`
	Format atlas.Format `json:"format"`
	Pages  []sheetPage  `json:"pages"`
	Frames []sheetFrame `json:"frames"`
}

// describeSheet asks info for each page's header.
func describeSheet(sheet *atlas.Sheet, info func(page int) (texture.Info, error)) sheetLayout {
	out := sheetLayout{Name: sheet.Name, Format: sheet.Format, Pages: []sheetPage{}, Frames: make([]sheetFrame, len(sheet.Frames))}
	for i := range sheet.Frames {
		out.Frames[i] = describeFrame(&sheet.Frames[i])
	}
	for i, page := range sheet.Pages {
		row := sheetPage{File: page.File, Width: page.Size.X, Height: page.Size.Y, Premultiplied: page.Premultiplied}
		if page.Size != (image.Point{}) {
			row.Occupancy = kinds.Occupancy(sheet, i)
		}
		if header, err := info(i); err == nil {
			row.Type, row.Memory = header.String(), header.Memory()
		}
		out.Pages = append(out.Pages, row)
	}
	return out
}

func onSheetOpen(c *call, _ none) (any, error) {
	sheet, err := loadSheet(c)
	if err != nil {
		return nil, err
	}
	info := func(page int) (texture.Info, error) { return sheet.TextureInfo(c.env.FS, page, c.env.SheetOptions()) }
	return map[string]any{"layout": describeSheet(sheet.Sheet, info), "problems": problemsOf(append(sheet.unread, sheet.Warnings...))}, nil
}

type pageArgs struct {
	drawArgs
	Page int
}

func onSheetDraw(c *call, args pageArgs) (any, error) {
	sheet, err := loadSheet(c)
	if err != nil {
		return nil, err
	}
	return drawPage(c, &args, sheet.Sheet), nil
}

func drawPage(c *call, args *pageArgs, sheet *atlas.Sheet) *frames {
	for i := range sheet.Frames {
		if f := &sheet.Frames[i]; f.Page == args.Page {
			return drawTexture(c, &args.drawArgs, f.Texture)
		}
	}
	return drawTexture(c, &args.drawArgs, nil)
}

// drawTexture draws a whole texture, or nothing for nil, with its top-left corner at the origin.
func drawTexture(c *call, args *drawArgs, t *render.Texture) *frames {
	var list render.List
	if t != nil {
		whole := geom.Rect{W: float64(t.Size().X), H: float64(t.Size().Y)}
		list.Image(t, whole, args.camera().Transform(), inspectionStyle(args.camera()))
	}
	return c.frames(args).add(&list, nil)
}

// inspectionStyle shows the pixels themselves once they are large enough to see.
func inspectionStyle(camera render.Camera) render.Style {
	if camera.Zoom >= 2 {
		return render.Style{Filter: render.Nearest}
	}
	return render.Style{}
}

// cutArgs asks for a frame's source image.
type cutArgs struct {
	Frame   string
	Trimmed bool
	// Side, if not zero, is the longest side that the page has room for.
	Side int
}

func onSheetCut(c *call, args cutArgs) (any, error) {
	sheet, err := loadSheet(c)
	if err != nil {
		return nil, err
	}
	return sheet.cut(args)
}

func (s *openSheet) cut(args cutArgs) (blob, error) {
	f := s.Frame(args.Frame)
	switch {
	case f == nil:
		return blob{}, diag.Errorf(diag.Pos{File: s.Name}, "missing-frame", "the sheet has no frame %q", args.Frame)
	case s.Pages[f.Page].Pixels == nil && len(s.unread) > 0:
		return blob{}, s.unread
	}
	part := image.Rect(0, 0, f.SourceW, f.SourceH)
	if args.Trimmed {
		part = f.TrimRect()
	}
	if part.Empty() {
		part = image.Rect(0, 0, 1, 1)
	}
	img := image.NewNRGBA(part)
	s.CutInto(img, f)
	img.Rect = part.Sub(part.Min)
	return pictureBlob(img, args.Side)
}

// Name is the dropped file's, for messages. A frame that the sheet lacks is added.
func onSheetReplace(c *call, args struct {
	Frame, Name string
	Data        []byte
},
) (any, error) {
	img, err := texture.Decode(args.Name, args.Data, &texture.Options{Key: c.env.Key})
	if err != nil {
		return nil, err
	}
	result, err := pack.Replace(c.env.FS, c.name, args.Frame, img.Pixels, &pack.ReplaceOptions{Sheet: *c.env.SheetOptions()})
	if err != nil {
		return nil, err
	}
	for _, file := range result.Files {
		c.put(file.Name, file.Data)
	}
	return map[string]any{"changed": len(result.Files) > 0, "problems": problemsOf(result.Warnings)}, nil
}
