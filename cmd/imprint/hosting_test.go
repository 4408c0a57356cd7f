package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAChangeOfHostingIsAChangeToPublish(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	wantText(t, sh.ok("publish", "--dry-run", "--base-url", "https://www.example.com"), "address changes from "+sh.baseURL+" to https://www.example.com")
	wantText(t, sh.ok("publish", "--dry-run", "--mirror", "public"), "will also have a plain copy at", "only the hosting would change")
	if written := sh.glob("public/*"); len(written) > 0 {
		t.Errorf("a dry run wrote %v", written)
	}
	wantText(t, sh.ok("publish", "--mirror", "public"), "will also have a plain copy at", "Only the hosting changed")
	wantText(t, sh.ok("publish"), "Nothing changed")
	wantText(t, sh.ok("publish", "--mirror", "off"), "no longer be kept in step", "Only the hosting changed")
}

func TestAFailedPlainCopyNamesTheRetryThatConfirmsIt(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	sh.startEdge("data/bucket")
	sh.must(os.Mkdir(filepath.Join(sh.dir, "public"), 0o700))
	theirs := sh.write("public/robots.txt", "Someone else's")
	wantText(t, sh.exits(1, "publish", "--mirror", "public"), "not yet confirmed", "robots.txt", "To retry: imprint publish --wait")

	sh.must(os.Remove(filepath.Join(sh.dir, theirs)))
	wantText(t, sh.ok("publish", "--wait"), "Live, confirmed")
	wantText(t, sh.read(theirs), "Sitemap:")
}
