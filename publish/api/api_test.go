package api_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/imprint-cms/imprint/publish/sitetest"
	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/verify"
)

const baseURL = "https://www.imprint.test"

// leastContent has only what publishing requires.
const leastContent = `{"format": 1,
	"company": {"name": "A", "legalName": "A sp. z o.o.", "email": "a@example.com",
		"address": {"streetAddress": "B 1", "addressLocality": "C", "postalCode": "90-001", "addressCountry": "PL"}},
	"contact": {"email": "a@example.com"}}`

const leastService = `"services": [{"id": "audit", "category": "advisory", "name": {"en": "Audit", "pl": "Audyt"}, "summary": {"en": "An audit.", "pl": "Audyt."}}]`

// wantConforming checks each document of a version against the specification and against its own OpenAPI file.
func wantConforming(t *testing.T, published *sitetest.Release, version string, serviceIDs ...string) {
	t.Helper()
	base := "/api/" + version + "/"
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("openapi.json", parse(t, published.Text(base+"openapi.json"))); err != nil {
		t.Fatal(err)
	}
	check := func(file, document, component string) {
		body := published.Text(base + file + ".json")
		if err := verify.Conform(version, document, []byte(body)); err != nil {
			t.Errorf("%s%s %v", base, file, err)
		}
		if err := compiler.MustCompile("openapi.json#/components/schemas/" + component).Validate(parse(t, body)); err != nil {
			t.Errorf("%s%s: %v", base, file, err)
		}
	}
	for file, component := range map[string]string{
		"index": "ApiIndex", "company": "CompanyProfile", "services": "ServiceCatalogue", "contact": "ContactChannels", "pages": "PageIndex",
	} {
		check(file, file, component)
	}
	for file, component := range map[string]string{"articles": "ArticleList", "advisories": "AdvisoryList", "people": "PeopleList", "evidence": "Evidence"} {
		if _, served := published.Route(base + file + ".json"); served {
			check(file, file, component)
		}
	}
	for _, id := range serviceIDs {
		check("services/"+id, "service", "Service")
	}
}

func parse(t *testing.T, text string) map[string]any {
	t.Helper()
	var document map[string]any
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	return document
}

func TestEmptyValuesAreLeftOutAndRequiredArraysAreEmpty(t *testing.T) {
	site := sitetest.New(t, baseURL, []byte(leastContent)).PromoteV2(false)
	bare, withService := site.Publish(), site.Import(leastService).Publish()
	for _, version := range []string{"v1", "v2"} {
		wantConforming(t, bare, version)
		wantConforming(t, withService, version, "audit")
		for file, want := range map[string]string{
			"contact":  `{"channels":[],"email":"a@example.com","languages":[]}`,
			"services": `{"count":0,"services":[]}`,
		} {
			if got, _ := json.Marshal(parse(t, bare.Text("/api/"+version+"/"+file+".json"))); string(got) != want {
				t.Errorf("%s %s: %s", version, file, got)
			}
		}
		if service := withService.Text("/api/" + version + "/services/audit.json"); strings.Contains(service, "deliverables") {
			t.Error(service)
		}
	}
}

func TestV2LeavesV1AsItWas(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	before, after := site.Publish(), site.PromoteV2(false).Publish()
	for _, file := range []string{"company", "services", "services/consulting", "contact", "pages"} {
		if path := "/api/v1/" + file + ".json"; before.Text(path) != after.Text(path) {
			t.Errorf("%s changed", path)
		}
		if after.Text("/api/"+file+".json") != after.Text("/api/v2/"+file+".json") {
			t.Errorf("the alias of %s does not follow v2", file)
		}
	}
	wantConforming(t, after, "v1", "consulting")
	wantConforming(t, after, "v2", "consulting")
	if company := after.Text("/api/v2/company.json"); !strings.Contains(company, "Prezes zarządu") || !strings.Contains(company, "Sąd Rejonowy") {
		t.Error(company)
	}
}

func TestAddedAndRetiredIDsStayInTheEnum(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	site.Publish()
	published := site.Import(leastService).Set("service.consulting", "hidden", "true").Publish()
	wantConforming(t, published, "v1", "audit", "consulting")
	if index := published.Text("/api/v1/index.json"); !strings.Contains(index, `"apiVersion": "1.1.0"`) || strings.Contains(index, "consulting") {
		t.Error(index)
	}
}

func TestRedoclyFindsNothingWrong(t *testing.T) {
	node, modules := testenv.Program(t, "node", "install Node 20 or later"), testenv.NodeModules(t)
	site := sitetest.FullDemo(t, baseURL)
	first, later := site.Publish(), site.PromoteV2(true).Set("settings", "metering.enforced", "true").Publish()
	deprecated := later.Text("/api/v1/openapi.json")
	if marked := strings.Count(deprecated, `"deprecated": true`); marked != 10 {
		t.Errorf("%d operations are marked deprecated", marked)
	}
	dir, names := t.TempDir(), []string{"v1.json", "v2.json", "deprecated-v1.json", "no-services.json"}
	bare := sitetest.New(t, baseURL, []byte(leastContent)).Publish()
	for i, text := range []string{first.Text("/openapi.json"), later.Text("/openapi.json"), deprecated, bare.Text("/openapi.json")} {
		if err := os.WriteFile(filepath.Join(dir, names[i]), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	lint := exec.CommandContext(t.Context(), node, slices.Concat([]string{filepath.Join(modules, ".bin", "redocly"), "lint", "--extends", "recommended-strict"}, names)...)
	lint.Dir, lint.Env = dir, []string{"REDOCLY_TELEMETRY=off", "REDOCLY_SUPPRESS_UPDATE_NOTICE=true"}
	if output, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestAResourceAppearsWithItsFirstContentAndNeverGoes(t *testing.T) {
	site := sitetest.Demo(t, baseURL)
	want := func(version, number string, operations ...string) *sitetest.Release {
		t.Helper()
		published := site.Publish()
		wantConforming(t, published, version)
		index := published.Text("/api/" + version + "/index.json")
		if got := parse(t, index)["apiVersion"]; got != number {
			t.Errorf("%s is at %v, want %s", version, got, number)
		}
		for _, operation := range []string{"listArticles", "listAdvisories", "listPeople", "getEvidence"} {
			for _, text := range []string{index, published.Text("/api/" + version + "/openapi.json"), published.Text("/en/developers/")} {
				if strings.Contains(text, operation) != slices.Contains(operations, operation) {
					t.Errorf("at %s, want only %v, and %s is the odd one", number, operations, operation)
				}
			}
		}
		return published
	}
	want("v1", "1.0.0")
	site.Import(`"posts": [{"id": "a", "title": {"en": "A"}, "date": "2030-01-01"}]`).PromoteV2(false)
	published := want("v2", "2.0.0", "listArticles", "getEvidence")
	if published.Text("/api/v1/articles.json") != published.Text("/api/v2/articles.json") {
		t.Error("the versions differ")
	}
	site.Set("post.a", "hidden", "true")
	want("v1", "1.1.0", "listArticles", "getEvidence")
	site.Import(`"people": [{"name": "Ola", "jobTitle": {"en": "Tester", "pl": "Testerka"}}]`)
	want("v2", "2.1.0", "listArticles", "getEvidence", "listPeople")

	site = sitetest.FullDemo(t, baseURL)
	want("v1", "1.0.0", "listArticles", "listAdvisories", "listPeople", "getEvidence")
}
