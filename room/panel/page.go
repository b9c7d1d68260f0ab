package panel

import (
	"cmp"
	"embed"
	"net/http"
	"path"
)

//go:embed page
var page embed.FS

// contentTypes are our own because the system's come from the registry on Windows, where they can be wrong.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// servePage sends one of the page's files. They hold nothing of the room, so they need no token.
func servePage(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.PathValue("file"), "index.html")
	content, err := page.ReadFile("page/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(content) // the browser has gone
}
