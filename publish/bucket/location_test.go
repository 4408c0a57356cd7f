package bucket_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
)

func parse(t *testing.T, text string) bucket.Location {
	t.Helper()
	location, err := bucket.ParseLocation(text)
	must(t, err)
	return location
}

func TestLocationHasOneSpelling(t *testing.T) {
	here, err := os.Getwd()
	must(t, err)
	for text, want := range map[string]string{
		"./data/../site/":                     filepath.Join(here, "site"),
		"S3://name/":                          "s3://name",
		"s3://name/a b/c%40d/":                "s3://name/a%20b/c%40d",
		"s3://name/p?endpoint=&region=":       "s3://name/p",
		"s3://n?credentials=default&region=r": "s3://n?region=r&credentials=default",
		"s3://n/p?region=auto&endpoint=https%3A%2F%2FS3.example.com:443/": "s3://n/p?endpoint=https://s3.example.com&region=auto",
	} {
		location := parse(t, text)
		if location.String() != want || parse(t, want) != location || location.IsS3() != strings.HasPrefix(want, "s3:") {
			t.Errorf("%s: got %s, want %s", text, location, want)
		}
	}
}

func TestBadLocationIsRefusedWithoutRepeatingIt(t *testing.T) {
	for text, want := range map[string]string{
		" ":                              "empty",
		"https://example.com/hunter2":    "cannot be a https: address",
		"s3:/name":                       "bucket's name",
		"s3:///prefix":                   "bucket's name",
		"s3://name:9000":                 "no port",
		"s3://id:hunter2/x@name":         "AWS_SECRET_ACCESS_KEY",
		"s3://name?secretKey=hunter2":    "AWS_SECRET_ACCESS_KEY",
		"s3://name?credentials=hunter2":  "AWS_SECRET_ACCESS_KEY",
		"s3://name?regoin=x":             `unknown parameter "regoin"`,
		"s3://name?region=a&region=b":    "more than once",
		"s3://name?endpoint=example.com": "http or https",
		"s3://name/a/../b":               "prefix",
		"s3://name?endpoint=https://id:hunter2%40example.com": "http or https",
	} {
		_, err := bucket.ParseLocation(text)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestOverlaps(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("data", 0o755))
	must(t, os.Symlink("data", "link"))
	must(t, os.Symlink("data/later", "dangling"))
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"data", "data/bucket/deep", true},
		{"data", "data2", false},
		{"data/a", "data/b", false},
		{"data/bucket", "link/bucket/site", true},
		{"data", "dangling/site", true},
		{"data", "s3://data", false},
		{"s3://n", "s3://n/site?region=eu-west-1", true},
		{"s3://n/site", "s3://n/site2", false},
		{"s3://n/site", "s3://m/site", false},
		{"s3://n/site", "s3://n/site/www?endpoint=https://s3.eu-west-1.amazonaws.com", true},
		{"s3://n/site", "s3://n/site?endpoint=https://s3.example.com", false},
	} {
		a, b := parse(t, c.a), parse(t, c.b)
		if a.Overlaps(b) != c.want || b.Overlaps(a) != c.want {
			t.Errorf("%s and %s: want %t both ways", c.a, c.b, c.want)
		}
	}
}
