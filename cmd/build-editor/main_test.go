package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint-cms/imprint/publish/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inProject enters a copy of the editor's package with a script of its own, and the libraries that are installed already.
func inProject(t *testing.T, script string) {
	t.Helper()
	editor, dir := filepath.Join(testenv.ModuleRoot(t), "views", "admin", "editor"), t.TempDir()
	files := fstest.MapFS{"visual.js": {Data: []byte(script)}, "visual.css": {}, "dist/.gitignore": {}}
	for _, name := range []string{"package.json", "package-lock.json"} {
		content, err := os.ReadFile(filepath.Join(editor, name))
		must(t, err)
		files[name] = &fstest.MapFile{Data: content}
	}
	must(t, os.CopyFS(dir, files))
	t.Chdir(dir)
	t.Setenv("IMPRINT_REQUIRE_EDITOR", "")
	// A test reaches no registry.
	t.Setenv("npm_config_offline", "true")
	if _, err := os.Stat(filepath.Join(editor, librariesStamp)); err == nil {
		must(t, os.CopyFS("node_modules", os.DirFS(filepath.Join(editor, "node_modules"))))
	}
}

func TestWithoutNodeItSucceedsAndLeavesNoOldBundle(t *testing.T) {
	inProject(t, "")
	must(t, os.WriteFile("dist/visual.js", []byte("old"), 0o600))
	t.Setenv("PATH", "")
	must(t, generate())
	if left := filesIn("dist"); len(left) > 0 {
		t.Errorf("%v is left", left)
	}

	t.Setenv("IMPRINT_REQUIRE_EDITOR", "1")
	if err := generate(); err == nil || !strings.Contains(err.Error(), "needs Node.js") {
		t.Errorf("where the editor is required: %v", err)
	}
}

func TestItBundlesWithLicencesAndThenDoesNothing(t *testing.T) {
	testenv.EditorModules(t)
	inProject(t, `export { Schema } from "prosemirror-model";`)
	must(t, generate())
	licences, err := os.ReadFile("dist/editor-licences.txt")
	must(t, err)
	for part, want := range map[string]bool{"prosemirror-model 1.": true, "orderedmap": true, "Permission is hereby granted": true, "esbuild": false} {
		if strings.Contains(string(licences), part) != want {
			t.Errorf("the licences have %q: %t", part, !want)
		}
	}

	t.Setenv("PATH", "")
	t.Setenv("IMPRINT_REQUIRE_EDITOR", "1")
	must(t, generate())
	must(t, os.WriteFile("visual.css", []byte("p {}"), 0o600))
	if generate() == nil {
		t.Error("a changed source was taken as current")
	}
}
