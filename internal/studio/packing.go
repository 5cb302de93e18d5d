package studio

import (
	"path"
	"slices"
	"sync"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/texture"
)

// maxBroughtPixels limits the images brought from outside the folder, all together.
const maxBroughtPixels = 1 << 27

// packing is the one trial of the packer that the page shows.
type packing struct {
	// busy is held through a trial, so that a flurry of options takes one job's memory.
	busy    sync.Mutex
	mu      sync.Mutex
	brought []pack.Sprite
	sheets  []*atlas.Sheet
}

// packArgs is a job for the packer.
type packArgs struct {
	// Folder holds the images. If it is empty they are those last brought.
	Folder, Data string
	// Flags are those of "copra pack", each a name and a value.
	Flags  [][2]string
	Repack bool
}

func (args packArgs) build(c *call) (*pack.Result, error) {
	project := &pack.Project{Key: c.env.Key, Repack: args.Repack, Force: true}
	for _, flag := range args.Flags {
		if err := project.Set(flag[0], flag[1]); err != nil {
			return nil, err
		}
	}
	if err := checkName(args.Data); err != nil {
		return nil, err
	}
	project.Data, project.Inputs = args.Data, []string{args.Folder}
	if args.Folder == "" {
		p := serverState[packing](c.server)
		p.mu.Lock()
		project.Inputs, project.Sprites = nil, slices.Clone(p.brought)
		p.mu.Unlock()
	}
	return pack.Build(c.ctx, c.env.FS, project)
}

// Bringing takes images that the user chose in the browser, since art often lies outside the served folder.
func onPackBring(c *call, files []struct {
	Name string
	Data []byte
},
) (any, error) {
	var sprites []pack.Sprite
	room := maxBroughtPixels
	for _, file := range files {
		img, err := texture.Decode(file.Name, file.Data, &texture.Options{Key: c.env.Key, MaxPixels: max(room, 1)})
		if err != nil {
			return nil, err
		}
		sprites, room = append(sprites, pack.Sprite{Name: file.Name, Image: img.Pixels}), room-img.Width*img.Height
	}
	p := serverState[packing](c.server)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.brought = sprites
	return nil, nil
}

type packedFile struct {
	Name     string `json:"name"`
	Size     int    `json:"size"`
	Replaces bool   `json:"replaces"`
}

// A trial packs and writes nothing.
func onPackTry(c *call, args packArgs) (any, error) {
	p := serverState[packing](c.server)
	p.busy.Lock()
	defer p.busy.Unlock()
	if err := c.ctx.Err(); err != nil {
		return nil, err
	}
	result, err := args.build(c)
	if err != nil {
		return nil, err
	}
	files, written := []packedFile{}, contents{}
	for _, file := range result.Files {
		files, written[file.Name] = append(files, packedFile{file.Name, len(file.Data), respath.IsFile(c.env.FS, file.Name)}), file.Data
	}
	var layouts []sheetLayout
	for _, sheet := range result.Sheets {
		sheet.MakeTextures()
		layouts = append(layouts, describeSheet(sheet, func(page int) (texture.Info, error) {
			if name := sheet.Pages[page].File; written[name] != nil {
				return texture.DecodeInfo(name, written[name], &texture.Options{Key: c.env.Key})
			}
			return sheet.TextureInfo(c.env.FS, page, c.env.SheetOptions())
		}))
	}
	for i, d := range result.Warnings {
		if d.Code == "frames-removed" { // here the wrong folder is one click away
			result.Warnings[i].Severity = diag.Warning
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sheets = result.Sheets
	return map[string]any{"layouts": layouts, "files": files, "kept": result.Kept, "problems": problemsOf(result.Warnings)}, nil
}

func onPackDraw(c *call, args struct {
	pageArgs
	Sheet int
},
) (any, error) {
	p := serverState[packing](c.server)
	p.mu.Lock()
	defer p.mu.Unlock()
	if args.Sheet < 0 || args.Sheet >= len(p.sheets) {
		return drawTexture(c, &args.drawArgs, nil), nil
	}
	return drawPage(c, &args.pageArgs, p.sheets[args.Sheet]), nil
}

func onPackEnd(c *call, _ none) (any, error) {
	p := serverState[packing](c.server)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.brought, p.sheets = nil, nil
	return nil, nil
}

// Applying packs again, as a step of the first sheet's document, so that it can be saved and undone like any edit.
// It replaces only the files that the trial said it would.
func onPackApply(c *call, args struct {
	packArgs
	Replace []string
},
) (any, error) {
	c.doc.refresh(c.work)
	result, err := args.build(c)
	if err != nil {
		return nil, err
	}
	for _, file := range result.Files {
		if respath.IsFile(c.env.FS, file.Name) && !slices.Contains(args.Replace, file.Name) {
			return nil, diag.Errorf(diag.Pos{File: file.Name}, "conflict", "%s would be replaced, which the preview did not show", path.Base(file.Name))
		}
		c.put(file.Name, file.Data)
	}
	return nil, nil
}
