package admin

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"io/fs"
	"sync"

	"github.com/imprint-cms/imprint/views/admin/editor"
)

//go:embed static
var static embed.FS

// Static is the stylesheets, the scripts and the icon, with the visual editor if it is built.
func Static() fs.FS {
	own, _ := fs.Sub(static, "static") // The folder is embedded above.
	return withEditor{own}
}

type withEditor struct{ fs.FS }

func (files withEditor) Open(name string) (fs.File, error) {
	file, err := files.FS.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return editor.Files().Open(name)
	}
	return file, err
}

// HasVisualEditor reports whether this binary was built with it.
func HasVisualEditor() bool {
	_, err := fs.Stat(editor.Files(), "visual.js")
	return err == nil
}

// staticVersion is part of every static file's address, so that they can be cached for good.
var staticVersion = sync.OnceValue(func() string {
	sum := sha256.New()
	for _, files := range []fs.FS{Static(), editor.Files()} {
		names, _ := fs.Glob(files, "*")
		for _, name := range names {
			data, _ := fs.ReadFile(files, name)
			sum.Write(data)
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
})

func staticURL(name string) string { return "/static/" + staticVersion() + "/" + name }
