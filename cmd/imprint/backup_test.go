package main

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
)

func (s *shell) glob(pattern string) []string {
	s.t.Helper()
	paths, err := filepath.Glob(filepath.Join(s.dir, pattern))
	s.must(err)
	return paths
}

func TestABackupFromARunningServerIsRestoredInPlace(t *testing.T) {
	t.Parallel()
	o := newShell(t).publishDemo().addAdmin().openOffice().signIn()
	o.must(o.renaming("Saved before")())
	wantText(t, o.ok("backup", "copy.db"), "Wrote and verified copy.db")
	wantText(t, o.exits(1, "backup", "copy.db"), "already exists")
	o.must(o.renaming("Saved after")())
	o.ok("publish")

	wantText(t, o.exits(1, "restore", "copy.db"), "stop the server")
	o.server.stop()
	whole := o.read("copy.db")
	for _, bad := range []string{whole[:len(whole)/2], whole[:len(whole)-1], "", "not a database"} {
		wantText(t, o.exits(1, "restore", o.write("bad.db", bad)), "nothing was replaced")
	}
	wantText(t, o.exits(1, "restore", "absent.db"), "absent.db", "nothing was replaced")
	wantText(t, o.ok("export"), "Saved after")

	wantText(t, o.ok("restore", "copy.db"), "is kept in", adminEmail)
	wantText(t, o.ok("export"), "Saved before")
	wantText(t, o.ok("export", "--data", o.glob("data/replaced-*")[0]), "Saved after")
	o.startServer()
	if o.signedIn() {
		t.Error("a sign-in outlived the restore")
	}

	// The bucket is now ahead of the database.
	for _, command := range []string{"publish", "rollback 1", "check", "check --repair", "prune --keep 1"} {
		said := o.exits(1, strings.Fields(command)...)
		wantText(t, said, "--take-over")
		wantNoText(t, said, "mends the bucket")
	}
	wantText(t, o.ok("publish", "--take-over"), "is live")
	wantText(t, o.ok("check"), "All is well")
}

func TestARestoreIntoAnEmptyFolderExportsTheSameAndPublishes(t *testing.T) {
	t.Parallel()
	old, moved := newShell(t).publishDemo().addAdmin(), newShell(t)
	old.ok("backup", "copy.db")
	moved.exits(1, "restore", moved.write("cut.db", old.read("copy.db")[:8192]))
	if left := moved.glob("data"); left != nil {
		t.Errorf("a refused restore left %v", left)
	}

	said := moved.ok("restore", filepath.Join(old.dir, "copy.db"))
	wantText(t, said, adminEmail)
	wantNoText(t, said, "is kept in", "warning")
	if moved.ok("export") != old.ok("export") {
		t.Error("the content differs")
	}
	moved.ok("publish", "--base-url", moved.baseURL)
	moved.startEdge("data/bucket")
	wantText(t, ask(t, http.MethodGet, moved.baseURL+"/api/v1/company.json").body, "1234563218")
	wantText(t, moved.ok("check"), "All is well")
}

func TestDamageInsideABackupIsNamedByRestoreAndByCheck(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	sh.ok("backup", "copy.db")
	// One altered copy of a text leaves the file's structure whole.
	sh.write("altered.db", strings.Replace(sh.read("copy.db"), "Why we started", "Why we stArted", 1))
	wantText(t, sh.ok("restore", "altered.db"), "warning:", "page.about")
	for _, command := range []string{"check", "check --repair"} {
		said := sh.exits(1, strings.Fields(command)...)
		wantText(t, said, "page.about", "imprint restore")
		wantNoText(t, said, "mends the bucket", "prune")
	}
}

func TestDailyBackupsGoToS3AndNeverToThePlainCopy(t *testing.T) {
	t.Parallel()
	store := buckettest.StartS3(t)
	sh := newShell(t, store.Env...).publishDemo("--mirror", "public")
	serve := []string{"serve", "--admin-addr", "127.0.0.1:0", "--public-addr", "off", "--backup-to"}
	wantText(t, sh.exits(1, append(serve, "public/backups")...), "plain copy")
	wantText(t, sh.exits(1, append(serve, "data/bucket/backups")...), "edges can read")
	wantText(t, sh.exits(1, append(serve, store.URL, "--mirror", store.URLFor("www"))...), "plain copy")

	o, vault := sh.openOffice("--backup-to", store.URL), store.Open(t)
	var names []string
	eventually(t, "the backup is in S3", func() bool {
		names, _ = vault.List(t.Context(), "")
		return len(names) > 0
	})
	copied, err := vault.Get(t.Context(), names[0])
	sh.must(err)
	sh.ok("restore", sh.write("fetched.db", string(copied.Body)), "--data", "elsewhere")
	if sh.ok("export", "--data", "elsewhere") != sh.ok("export") {
		t.Error("the copy in S3 has other content")
	}

	// The order of the flags must not matter: a later command cannot put the public side beside the backups.
	wantText(t, sh.exits(1, "publish", "--mirror", store.URLFor("www")), "--backup-to")
	wantText(t, sh.exits(1, "mirror", store.URLFor("www")), "--backup-to")
	wantText(t, sh.exits(1, "publish", "--bucket", store.URL), "--backup-to")
	if keys, err := vault.List(t.Context(), ""); err != nil || len(keys) != 1 || sh.glob("public/*.db") != nil {
		t.Errorf("beside the backup: %v, %v; in the plain copy: %v", keys, err, sh.glob("public/*.db"))
	}
	o.server.stop()
	sh.openOffice() // A start without the flag forgets the place.
	sh.ok("mirror", store.URLFor("www"))
}

func TestAFailedBackupShowsOnTheOverview(t *testing.T) {
	t.Parallel()
	sh := newShell(t).addAdmin()
	o := sh.openOffice("--backup-to", filepath.Join(sh.write("file", ""), "vault")).signIn()
	eventually(t, "the failure shows", func() bool { return strings.Contains(o.screen("/"), "could not be copied to") })
}

func TestDataFilesAndBackupsArePrivateToTheirOwner(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	t.Parallel()
	sh := newShell(t).publishDemo()
	sh.ok("backup", "copies/copy.db")
	sh.ok("export", "copies/site.json")
	sh.ok("restore", "copies/copy.db")
	sh.openOffice("--backup-to", "vault")
	eventually(t, "the backup is copied", func() bool { return sh.glob("vault/imprint-*.db.gz") != nil })
	for _, folder := range []string{"data", "copies", "vault"} {
		sh.must(filepath.Walk(filepath.Join(sh.dir, folder), func(path string, info fs.FileInfo, err error) error {
			if err == nil && info.Name() == "bucket" { // It holds only what is published.
				return filepath.SkipDir
			}
			if err == nil && info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s is %v", path, info.Mode())
			}
			return err
		}))
	}
}

func TestAnEmptiedDatabaseFileIsNotTakenForANewSite(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	sh.must(os.Truncate(filepath.Join(sh.dir, "data", db.FileName), 0))
	for _, command := range []string{"backup copy.db", "check", "user list", "export"} {
		wantText(t, sh.exits(1, strings.Fields(command)...), "is empty", "imprint restore")
	}
}
