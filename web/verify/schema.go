package verify

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

//go:embed schemas/*.json
var schemaFiles embed.FS

// schemas holds the compiled schemas by version, then by document.
var schemas = sync.OnceValue(func() map[string]map[string]*jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	compiled, inherited := map[string]map[string]*jsonschema.Schema{}, map[string]string{}
	for _, version := range []string{"v1", "v2"} {
		address := "embed:///" + version + ".json"
		data, readErr := schemaFiles.ReadFile("schemas/" + version + ".json")
		file, parseErr := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err := errors.Join(readErr, parseErr, compiler.AddResource(address, file)); err != nil {
			panic(err) // The files are part of the program.
		}
		for name := range file.(map[string]any)["$defs"].(map[string]any) {
			inherited[name] = address + "#/$defs/" + name
		}
		compiled[version] = map[string]*jsonschema.Schema{}
		for name, location := range inherited {
			compiled[version][name] = compiler.MustCompile(location)
		}
	}
	return compiled
})

// Conform checks a body against the specification's schema for one of a version's documents:
// index, company, services, service, contact, pages, articles, advisories, people, evidence,
// versions, openapi or error.
func Conform(version, document string, body []byte) error {
	schema := schemas()[version][document]
	if schema == nil {
		return fmt.Errorf("this Imprint has no schema for %s in %s: use a newer one", document, version)
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return fmt.Errorf("is not JSON: %w", err)
	}
	if mismatch, failed := errors.AsType[*jsonschema.ValidationError](schema.Validate(value)); failed {
		return fmt.Errorf("does not fit its schema: %s", strings.Join(leaves(mismatch), "; "))
	}
	return nil
}

// leaves lists the first few mismatches, without the references that led to them.
func leaves(mismatch *jsonschema.ValidationError) []string {
	if len(mismatch.Causes) == 0 {
		return []string{mismatch.Error()}
	}
	var found []string
	for _, cause := range mismatch.Causes {
		found = append(found, leaves(cause)...)
	}
	return found[:min(len(found), 3)]
}
