package move_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/render"
)

// In the fixtures, all that is private has "secret" in it.
func TestNothingPrivateIsPublished(t *testing.T) {
	for _, form := range forms {
		s := newSite(t).move(fixture(t, form))
		output := s.render().Release(today, func(release.Hash) bool { return true }, &render.Outlines{})
		for _, route := range output.Manifest.Routes {
			path := route.Path
			// The developers page tells people to keep secrets out of an enquiry.
			body := bytes.ReplaceAll(bytes.ToLower(output.Blobs[route.Blob]), []byte("secrets"), nil)
			if strings.Contains(strings.ToLower(path+route.Location), "secret") || bytes.Contains(body, []byte("secret")) || bytes.Contains(body, []byte("ada@")) {
				t.Errorf("%s: %s gives something private away", form, path)
			}
		}
		for _, it := range s.drafts().All() {
			for path, value := range it.Values {
				if strings.Contains(value, "@old.example") || strings.Contains(value, "Secret comment") || strings.Contains(value, "Secret enquiry") {
					t.Errorf("%s: %s.%s holds %s", form, it.Key(), path, value)
				}
			}
		}
	}
}

func TestAHiddenEntryTakesItsOldAddressBackWhenItIsShown(t *testing.T) {
	s := newSite(t).move(fixture(t, "wordpress")).wantRedirects("/2024/03/secret-locked/", "")
	s.edit("post.secret-locked", "hidden", "").wantRedirects("/2024/03/secret-locked/", "/en/blog/secret-locked/")
}

func TestNothingOutsideTheSourceIsRead(t *testing.T) {
	dir := t.TempDir()
	inside, outside := filepath.Join(dir, "site"), filepath.Join(dir, "outside.pdf")
	must(t, os.Mkdir(inside, 0o700))
	must(t, os.WriteFile(outside, []byte("%PDF-1.4 outside"), 0o600))
	must(t, os.Symlink(outside, filepath.Join(inside, "linked.pdf")))
	must(t, os.Symlink(dir, filepath.Join(inside, "folder")))
	text := "[a](linked.pdf) [b](../outside.pdf) [c](folder/outside.pdf) [d](" + outside + ") [e](file://" + outside + ")"
	must(t, os.WriteFile(filepath.Join(inside, "a.md"), []byte(entry("title: A", text)), 0o600))
	source, err := move.Open(inside, "", today)
	must(t, err)
	s := newSite(t)
	must(t, s.moveFrom(source))
	s.want("page.a", "body.en", "a b c d e").wantToDos("linked.pdf: This is a link", "folder: This is a link")
	s.move(files{"b.md": entry("title: B", "[a](../up.pdf)"), "../up.pdf": "%PDF-1.4 up"}).wantToDos("../up.pdf: This is a link, or leads out")
	if library := s.keys(model.KindFile); len(library) > 0 {
		t.Errorf("the library has %v", library)
	}
}
