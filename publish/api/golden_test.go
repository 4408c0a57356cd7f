package api_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/sitetest"
)

// Each golden file lists what a version's OpenAPI file promises, one fact to a line. A line that
// goes or changes is a breaking change, and belongs in a new version. For an addition, run
//
//	UPDATE_GOLDEN=1 go test ./publish/api
//
// which only ever adds lines.
func TestAReleasedVersionKeepsItsSchemas(t *testing.T) {
	published := sitetest.FullDemo(t, baseURL).PromoteV2(false).Publish()
	for _, version := range model.APIVersions() {
		file := parse(t, published.Text("/api/"+version+"/openapi.json"))
		facts := slices.Concat(flatten("", file["paths"]), flatten("", file["components"].(map[string]any)["schemas"]))
		slices.Sort(facts)

		path := filepath.Join("testdata", version+".golden")
		golden, err := os.ReadFile(path)
		if err != nil {
			t.Fatalf("%v: a new version starts with an empty file", err)
		}
		pinned := strings.FieldsFunc(string(golden), func(r rune) bool { return r == '\n' || r == '\r' })
		lost, added := missingFrom(facts, pinned), missingFrom(pinned, facts)
		switch {
		case lost != "":
			t.Errorf("%s would break its clients. Make this change in a new version. It no longer promises:\n%s", version, lost)
		case added != "" && os.Getenv("UPDATE_GOLDEN") == "":
			t.Errorf("%s promises more. If that is meant, run UPDATE_GOLDEN=1 go test ./publish/api:\n%s", version, added)
		case added != "":
			if err := os.WriteFile(path, []byte(strings.Join(facts, "\n")+"\n"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func missingFrom(have, want []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(want), func(line string) bool { return slices.Contains(have, line) }), "\n")
}

// flatten leaves out prose, which may be reworded. A field named "description" is an object, and stays.
func flatten(path string, value any) []string {
	var facts []string
	switch v := value.(type) {
	case map[string]any:
		for key, member := range v {
			if _, isText := member.(string); !isText || key != "description" && key != "summary" {
				facts = append(facts, flatten(path+" "+key, member)...)
			}
		}
	case []any:
		for _, element := range v {
			facts = append(facts, flatten(path, element)...)
		}
	default:
		facts = append(facts, strings.TrimSpace(fmt.Sprint(path, " = ", v)))
	}
	return facts
}
