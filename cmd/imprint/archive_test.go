package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAnArchiveHoldsWhatTheContentFileDoes(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	sh.ok("import", sh.write("more.json", logoAndRedirect(t)))
	sh.ok("export", "site.ZIP")
	wantText(t, sh.ok("import", "site.ZIP"), "Nothing changed")
	sh.ok("import", "site.ZIP", "--data", "copy")
	if sh.ok("export", "--data", "copy") != sh.ok("export") {
		t.Error("the copy differs")
	}

	packed := sh.read("site.ZIP")
	archive, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	sh.must(err)
	content, err := fs.ReadFile(archive, "content.json")
	sh.must(err)
	logo, err := fs.ReadFile(archive, "images/logo.png")
	sh.must(err)
	wantText(t, string(content), `"file": "images/logo.png"`)
	repack := func(files map[string]string) string {
		folder := fstest.MapFS{}
		for name, data := range maps.All(files) {
			folder[name] = &fstest.MapFile{Data: []byte(data)}
		}
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		sh.must(w.AddFS(folder))
		sh.must(w.Close())
		return out.String()
	}
	nested := repack(map[string]string{"site/content.json": string(content), "site/images/logo.png": string(logo), "site/files/notes.txt": "Notes"})
	wantText(t, sh.ok("import", sh.write("nested.zip", nested)), "Nothing changed")

	outside := strings.Replace(string(content), "images/logo.png", "../more.json", 1)
	for _, c := range [][2]string{
		{packed[:len(packed)/2], "cut off or damaged"},
		{string(content), "Import the whole .zip archive"},
		{repack(map[string]string{"readme.txt": ""}), "has no content.json"},
		{repack(map[string]string{"content.json": string(content)}), "lacks this file"},
		{repack(map[string]string{"content.json": outside}), "lacks this file"},
		{repack(map[string]string{"content.json": string(content), "images/logo.png": string(logo[:40])}), "damaged"},
	} {
		wantText(t, sh.exits(1, "import", sh.write("bad.zip", c[0]), "--data", "none"), "nothing was imported", c[1])
	}
}
