package worker_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/web/edge/worker"
)

type folder struct {
	t   *testing.T
	dir string
}

func (f folder) write(options worker.Options) (nextSteps string) {
	f.t.Helper()
	nextSteps, err := worker.Write(f.dir, options)
	if err != nil {
		f.t.Fatal(err)
	}
	return nextSteps
}

// read is empty for a file that is not there.
func (f folder) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(f.dir, name))
	return string(data)
}

func (f folder) edit(name, text string) {
	f.t.Helper()
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
}

func TestWriteKeepsItsOwnFilesCurrent(t *testing.T) {
	f := folder{t, filepath.Join(t.TempDir(), "new")}
	f.write(worker.Options{})
	wantText(t, f.read("wrangler.toml"), `name = "imprint"`, "workers_dev = true", "binding = \"INBOX\"\nbucket_name = \"imprint-inbox\"")
	script := f.read("worker.js")
	f.edit("worker.js", script+"// an older version")

	steps := f.write(worker.Options{Name: "site", Bucket: "acme", Prefix: "/www/", Domain: "https://WWW.example.com/"})
	wantText(t, f.read("wrangler.toml"), `name = "site"`, `bucket_name = "acme"`, `PREFIX = "www"`, `pattern = "www.example.com"`, `"acme-inbox"`)
	wantText(t, steps, "bucket create acme-inbox", `--inbox "s3://acme-inbox?endpoint=`)
	wantText(t, steps, "wrangler deploy", `"s3://acme/www?endpoint=`, "imprint verify https://www.example.com")
	if f.read("worker.js") != script {
		t.Error("the script was not brought up to date")
	}
	if steps := f.write(worker.Options{Inbox: "off"}); strings.Contains(strings.ToLower(steps+f.read("wrangler.toml")), "inbox") {
		t.Error("there is an inbox, although it is off")
	}
}

func TestWriteLeavesAnEditedConfiguration(t *testing.T) {
	for _, name := range []string{"wrangler.toml", "wrangler.jsonc"} {
		f := folder{t, t.TempDir()}
		f.write(worker.Options{})
		f.edit(name, f.read(name)+"\n[observability]\n")
		before := f.read(name) + f.read("wrangler.toml")
		wantText(t, f.write(worker.Options{Bucket: "other"}), "Left "+name, `bucket_name = "other"`)
		if f.read(name)+f.read("wrangler.toml") != before {
			t.Errorf("%s was overwritten", name)
		}
	}
}

func TestWriteRefusesAndChangesNothing(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.edit("worker.js", "theirs")
	for want, options := range map[string]worker.Options{
		"not Imprint's": {}, "name a Worker": {Name: `a"b`}, "name alone": {Bucket: "s3://acme"},
		"bucket of its own": {Inbox: "imprint"}, "be a prefix": {Prefix: "a/../b"}, "host name": {Domain: "example.com/site"},
	} {
		if _, err := worker.Write(f.dir, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if f.read("worker.js") != "theirs" || f.read("wrangler.toml") != "" {
		t.Error("the directory changed")
	}
}
