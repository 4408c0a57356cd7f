// Package migrations holds the database's schema as goose files. A released one is never edited.
package migrations

import "embed"

// Files are the migrations, applied in the order of their names.
//
//go:embed *.sql
var Files embed.FS
