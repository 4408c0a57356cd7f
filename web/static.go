package web

import (
	"cmp"
	"io/fs"
	"net/http"
	"path"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func serveStatic(r *request) error {
	name := r.PathValue("name")
	body, err := fs.ReadFile(admin.Static(), name)
	if err != nil {
		return db.ErrNotFound
	}
	r.w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	// The system's own table of types is wrong about scripts on some Windows machines.
	types := map[string]string{
		".css": "text/css; charset=utf-8",
		".js":  "text/javascript; charset=utf-8",
		".svg": model.SVG,
	}
	return r.send(http.StatusOK, cmp.Or(types[path.Ext(name)], "text/plain; charset=utf-8"), body)
}
