// Package editor holds the visual editor's bundle, if it has been built. The rest of this folder is its source.
package editor

import (
	"embed"
	"io/fs"
)

//go:generate go run ../../../cmd/build-editor

// The folder always holds its .gitignore, so the package compiles without Node.
//
//go:embed all:dist
var dist embed.FS

// Files are the editor's script, its stylesheet and its libraries' licences, if they are built.
func Files() fs.FS {
	files, _ := fs.Sub(dist, "dist") // The folder is embedded above.
	return files
}
