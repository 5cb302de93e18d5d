package studio

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strings"
)

//go:embed page
var page embed.FS

// mediaTypes is spelled out because Windows' registry often calls scripts text/plain, which browsers refuse to run.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := "page" + r.URL.Path
	if r.URL.Path == "/" {
		name += "index.html"
	}
	data, err := page.ReadFile(name)
	if name == "page/studio.css" {
		data, err = styles(), nil
	}
	mediaType, known := mediaTypes[path.Ext(name)]
	if err != nil || !known {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaType)
	_, _ = w.Write(data)
}

// styles joins the style sheets, the shared ones first so that a view's own win.
func styles() (all []byte) {
	for _, pattern := range []string{"page/css/shared/*.css", "page/css/*.css"} {
		names, _ := fs.Glob(page, pattern)
		for _, name := range names {
			data, _ := page.ReadFile(name)
			all = append(all, data...)
		}
	}
	return all
}

// viewModules returns the address of each view's module.
func viewModules() []string {
	names, _ := fs.Glob(page, "page/views/*/view.js")
	for i, name := range names {
		names[i] = strings.TrimPrefix(name, "page")
	}
	return names
}
