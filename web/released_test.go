package web_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Each file is the route table of one release, and is never changed.
func TestEveryReleasedRouteStillExists(t *testing.T) {
	t.Parallel()
	today := newApp(t).office.Patterns()
	tables, _ := filepath.Glob(filepath.Join("testdata", "routes-*.txt"))
	if len(tables) == 0 {
		t.Fatal("testdata has no route table")
	}
	for _, table := range tables {
		released, err := os.ReadFile(table)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(released)) {
			if pattern := strings.TrimSpace(line); !slices.Contains(today, pattern) {
				t.Errorf("%s: %s is gone", table, pattern)
			}
		}
	}
}
