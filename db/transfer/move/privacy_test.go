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

// wantNoSecret relies on all that is private having "secret" in it.
func (s *site) wantNoSecret(name string) *site {
	s.t.Helper()
	output := s.render().Release(today, func(release.Hash) bool { return true }, &render.Outlines{})
	for _, route := range output.Manifest.Routes {
		// The developers page tells people to keep secrets out of an enquiry.
		body := bytes.ReplaceAll(bytes.ToLower(output.Blobs[route.Blob]), []byte("secrets"), nil)
		if strings.Contains(strings.ToLower(route.Path+route.Location), "secret") || bytes.Contains(body, []byte("secret")) {
			s.t.Errorf("%s: %s gives something private away", name, route.Path)
		}
	}
	return s
}

func TestNothingPrivateIsPublished(t *testing.T) {
	for _, form := range forms {
		for _, it := range newSite(t).move(fixture(t, form)).wantNoSecret(form).drafts().All() {
			for path, value := range it.Values {
				if strings.Contains(value, "@old.example") || strings.Contains(value, "Secret comment") || strings.Contains(value, "Secret enquiry") {
					t.Errorf("%s: %s.%s holds %s", form, it.Key(), path, value)
				}
			}
		}
	}
}

func TestWhatTheOldSiteKeptBackInOtherWays(t *testing.T) {
	const pdf = "%PDF-1.4"
	public, private := entry("title: A", "Text."), entry("title: B", "Secret.")
	withUpload := func(folder, status string, items ...string) files {
		address := "<wp:attachment_url>https://old.example/wp-content/uploads/" + folder + "/secret.pdf</wp:attachment_url>"
		old := export(append(items, exported(1, "page", "publish", "/a/", "Text.", ""), exported(77, "attachment", status, "/?p=77", "", address))...)
		old[folder+"/secret.pdf"] = pdf
		return old
	}
	for name, old := range map[string]files{
		"a disabled language": hugoSite("disableLanguages = ['pl']\n[languages.en]\n[languages.pl]", files{"content/a.md": public, "content/a.pl.md": private}),
		"a mount's exclusion": hugoSite("[[module.mounts]]\nsource = 'content'\ntarget = 'content'\nexcludeFiles = ['inner/**']",
			files{"content/a.md": public, "content/inner/b.md": private, "content/inner/secret.pdf": pdf}),
		"a draft section's file": hugoSite("", files{"content/a.md": public, "content/b/_index.md": entry("draft: true", ""), "content/b/2024/secret.pdf": pdf}),
		"a draft translation's address": hugoSite("permalinks.b = '/:title/'\n[languages.en]\n[languages.pl]", files{
			"content/b/c/index.md": entry("title: C", "![A](a.png)"), "content/b/c/index.pl.md": entry("title: Secret\ndraft: true", ""), "content/b/c/a.png": picture("a"),
		}),
		"a later date": hugoSite("", files{"content/a.md": entry("date: 2020-01-01\npubdate: 2999-01-01", "Secret.")}),
		"a password":   hugoSite("", files{"content/a.md": `{{% hugo-encryptor "secret" %}}[Secret](/secret.pdf){{% /hugo-encryptor %}}`, "static/secret.pdf": pdf}),
		"members only": export(exported(1, "post", "publish", "/a/", "Text [restrict]secret[/restrict]", "")),
		"a hidden block": export(exported(1, "post", "publish", "/a/",
			`<!-- wp:group {"metadata":{"blockVisibility":false}} --><!-- wp:paragraph -->Secret<!-- /wp:paragraph -->secret<!-- /wp:group -->Text`, "")),
		"a file in the bin":         withUpload("a", "trash"),
		"a shop's file":             withUpload("woocommerce_uploads", "inherit"),
		"a binned post's file":      withUpload("a", "inherit", exported(2, "post", "trash", "/b/", `<a href="/wp-content/uploads/a/secret.pdf">It</a>`, "")),
		"a file in a private field": withUpload("a", "inherit", exported(2, "post", "private", "/b/", "Text.", meta("report", "77"))),
	} {
		newSite(t).move(old).wantNoSecret(name)
	}
}

func TestAPageThatBecameOursIsTakenBackWhenItIsWithdrawn(t *testing.T) {
	old := hugoSite("", files{"content/contact.md": entry("title: Contact", "Call us.")})
	s := newSite(t).move(old).want("page.contact", "body.en", "Call us.")
	s.move(old.with("content/contact.md", "title:", "draft: true\ntitle:", "Call us.", "Secret.")).wantNoSecret("a draft").wantPages("page.contact-2 (hidden)")
	if body := s.item("page.contact").Values["body.en"]; body != "" {
		t.Errorf("the contact page still says %s", body)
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
