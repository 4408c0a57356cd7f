package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/imprint-cms/imprint/publish/release"
)

func manifestFile(r listedRelease) string {
	return "data/bucket/" + release.ManifestKey(release.Hash(r.ID))
}

func TestCheckNamesDamageAndRepairMendsIt(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	live := sh.listReleases()[0]
	manifest, err := release.ParseManifest(release.Hash(live.ID), []byte(sh.read(manifestFile(live))))
	sh.must(err)
	company, _ := manifest.Route("/api/v1/company.json")
	home, _ := manifest.Route("/pl/")
	sh.write("data/bucket/"+release.BlobKey(company.Blob), "altered")
	sh.must(os.Remove(filepath.Join(sh.dir, "data/bucket", release.BlobKey(home.Blob))))
	sh.write("data/bucket/live.json", "{")

	wantText(t, sh.exits(1, "check"), string(company.Blob)+" is damaged", string(home.Blob)+" is missing", "live.json", "3 faults", "--repair")
	wantText(t, sh.ok("check", "--repair"), "repaired: blobs/"+string(company.Blob), "All is well")
	wantText(t, sh.ok("check"), "All is well")
	if after := sh.listReleases(); !slices.Equal(after, []listedRelease{live}) {
		t.Errorf("the same bytes made another release: %v", after)
	}
}

func TestRepairNeverCallsAnotherBucketWell(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	wantText(t, sh.exits(1, "check", "--bucket", "other"), "live.json is missing")
	wantText(t, sh.exits(1, "check", "--repair", "--bucket", "other"), "publish")
	wantText(t, sh.ok("check", "--repair", "--bucket", "data/bucket"), "All is well")
}

func TestRepairSaysWhichManifestItCannotMend(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	unknown := release.ManifestKey(release.Sum([]byte("from another database")))
	sh.write("data/bucket/"+unknown, "damaged since")
	wantText(t, sh.exits(1, "prune", "--keep", "1"), "Nothing was deleted", unknown)
	wantText(t, sh.exits(1, "check", "--repair"), "delete "+unknown)
	sh.must(os.Remove(filepath.Join(sh.dir, "data/bucket", unknown)))
	sh.ok("prune", "--keep", "1")
}

func TestPruneDeletesWhatItsDryRunCounted(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	for _, heading := range []string{"## Second", "## Third"} {
		sh.importEdited("## Why we started", heading)
		sh.ok("publish")
	}
	sh.write("data/bucket/blobs/notes.txt", "not Imprint's")
	before := sh.glob("data/bucket/*/*")
	wantText(t, sh.exits(2, "prune"), "--keep")
	wantText(t, sh.exits(2, "prune", "--keep=-1"), "--keep 20")

	dryRun := sh.ok("prune", "--keep", "1", "--dry-run")
	if !slices.Equal(before, sh.glob("data/bucket/*/*")) {
		t.Error("the dry run changed the bucket")
	}
	pruned := sh.ok("prune", "--keep", "1")
	counted := "1 manifest and " + count(len(before)-len(sh.glob("data/bucket/*/*"))-1, "blob") + ", keeping 2 releases"
	wantText(t, dryRun, "would delete "+counted)
	wantText(t, pruned, "Deleted "+counted)
	wantText(t, sh.read("data/bucket/blobs/notes.txt"), "not Imprint's")
	wantText(t, sh.ok("check"), "2 manifests")
	wantText(t, sh.ok("rollback", "1"), "as a new release", "Release 4 is live")
}
