package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
	"github.com/imprint-cms/imprint/web/verify"
)

func TestContractFromADirectory(t *testing.T) {
	t.Parallel()
	runContract(t, newShell(t), "bucket")
}

func TestContractFromS3(t *testing.T) {
	t.Parallel()
	store := buckettest.StartS3(t)
	runContract(t, newShell(t, store.Env...), store.URL)
}

// runContract holds the demo to the specification, as served by an edge with no database left.
func runContract(t *testing.T, sh *shell, bucket string) {
	sh.publishDemo("--bucket", bucket)
	releases := sh.ok("releases", "--json")
	if err := os.RemoveAll(filepath.Join(sh.dir, "data")); err != nil {
		t.Fatal(err)
	}
	sh.startEdge(bucket)
	description := loadDescription(t, sh.baseURL)
	for name, check := range map[string]func(consumer){
		"discovery": consumer.discovery, "company": consumer.company, "services": consumer.services, "contact": consumer.contact,
		"pages": consumer.pages, "versions": consumer.versions, "alias": consumer.alias, "OpenAPI": consumer.openAPI,
		"static files": consumer.staticFiles, "guidance": consumer.guidance, "developers page": consumer.developersPage,
		"not found": consumer.notFound, "read-only": consumer.readOnly, "paths": consumer.paths, "caching": consumer.caching,
		"negotiation": consumer.negotiation,
	} {
		t.Run(name, func(t *testing.T) { check(consumer{t, sh.baseURL, decode(t, releases).at(0), description}) })
	}
	wantText(t, sh.ok("verify", sh.baseURL), "pass    Internal links", "No check failed")
}

func specServiceIDs() []string {
	return []string{"web-pentest", "mobile-pentest", "api-pentest", "llm-pentest", "threat-modelling", "consulting", "custom-solutions"}
}

// consumer is a client with no credentials, which checks every response that it gets.
type consumer struct {
	t           *testing.T
	base        string
	release     jsonValue
	description description
}

func (c consumer) ask(method, path string, headers ...string) reply {
	c.t.Helper()
	got := ask(c.t, method, c.base+path, headers...)
	c.wantHeaders(got, "Imprint-Release", c.release.at("id").text(), "X-Content-Type-Options", "nosniff", "Access-Control-Allow-Origin", "*",
		"Set-Cookie", "", "WWW-Authenticate", "", "RateLimit", "", "RateLimit-Policy", "", "Retry-After", "", "Deprecation", "", "Sunset", "")
	wantText(c.t, got.header.Get("Access-Control-Expose-Headers"), "Deprecation", "Sunset", "Link", "RateLimit,", "RateLimit-Policy", "Retry-After")
	if method == http.MethodGet && got.status != http.StatusNotModified {
		c.description.validate(c.t, path, got)
	}
	return got
}

func (c consumer) get(path string, status int, contentType string, headers ...string) reply {
	c.t.Helper()
	got := c.ask(http.MethodGet, strings.TrimPrefix(path, c.base), headers...)
	if got.status != status || got.header.Get("Content-Type") != contentType {
		c.t.Fatalf("%s: want %d %s, got %d %s", path, status, contentType, got.status, got.header.Get("Content-Type"))
	}
	return got
}

// document gets one that must fit the specification's schema with a name.
func (c consumer) document(schema, path string) jsonValue {
	c.t.Helper()
	return c.conform(schema, c.get(path, http.StatusOK, "application/json"))
}

func (c consumer) conform(schema string, got reply) jsonValue {
	c.t.Helper()
	if err := verify.Conform("v1", schema, []byte(got.body)); err != nil {
		c.t.Fatalf("%s %v", schema, err)
	}
	return decode(c.t, got.body)
}

func (c consumer) wantHeaders(got reply, headers ...string) {
	c.t.Helper()
	for i := 0; i < len(headers); i += 2 {
		if value := got.header.Get(headers[i]); value != headers[i+1] {
			c.t.Errorf("%s: want %q, got %q", headers[i], headers[i+1], value)
		}
	}
}

// want compares with JSON in which BASE stands for the base URL.
func (c consumer) want(got jsonValue, want string) {
	c.t.Helper()
	if wanted := decode(c.t, strings.ReplaceAll(want, "BASE", c.base)); !reflect.DeepEqual(got, wanted) {
		c.t.Errorf("want %v\n got %v", wanted.value, got.value)
	}
}

// description is the published /openapi.json, as a schema for each operation and status.
type description map[*regexp.Regexp]map[string]*jsonschema.Schema

func loadDescription(t *testing.T, baseURL string) description {
	file := decode(t, ask(t, http.MethodGet, baseURL+"/openapi.json").body)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("openapi.json", file.value); err != nil {
		t.Fatal(err)
	}
	operations := description{}
	for path := range file.at("paths").members() {
		responses := map[string]*jsonschema.Schema{}
		for status := range file.at("paths", path, "get", "responses").members() {
			pointer := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D").Replace(path)
			responses[status] = compiler.MustCompile("openapi.json#/paths/" + pointer + "/get/responses/" + status + "/content/application~1json/schema")
		}
		operations[regexp.MustCompile("^"+strings.NewReplacer("/v1", "(/v1)?", "{serviceId}", "[^/]+").Replace(path)+`(\?|$)`)] = responses
	}
	return operations
}

func (d description) validate(t *testing.T, path string, got reply) {
	t.Helper()
	for pattern, responses := range d {
		if !pattern.MatchString(path) {
			continue
		}
		if schema := responses[fmt.Sprint(got.status)]; schema == nil {
			t.Errorf("openapi.json declares no %d for %s", got.status, path)
		} else if err := schema.Validate(decode(t, got.body).value); err != nil {
			t.Errorf("%s does not fit openapi.json: %v", path, err)
		}
	}
}

// jsonValue is decoded JSON. A missing part of it is null.
type jsonValue struct{ value any }

func decode(t *testing.T, text string) jsonValue {
	t.Helper()
	var decoded jsonValue
	if err := json.Unmarshal([]byte(text), &decoded.value); err != nil {
		t.Fatalf("%v in %.500s", err, text)
	}
	return decoded
}

func (v jsonValue) at(steps ...any) jsonValue {
	for _, step := range steps {
		if key, isKey := step.(string); isKey {
			v = jsonValue{v.members()[key]}
		} else if elements := v.elements(); step.(int) < len(elements) {
			v = elements[step.(int)]
		} else {
			return jsonValue{}
		}
	}
	return v
}

func (v jsonValue) members() map[string]any {
	members, _ := v.value.(map[string]any)
	return members
}

func (v jsonValue) elements() []jsonValue {
	values, _ := v.value.([]any)
	elements := make([]jsonValue, len(values))
	for i, value := range values {
		elements[i] = jsonValue{value}
	}
	return elements
}

func (v jsonValue) text() string { return fmt.Sprint(v.value) }
