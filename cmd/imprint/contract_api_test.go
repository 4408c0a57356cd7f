package main

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

const demoAddress = `{"streetAddress": "ul. Przykładowa 1", "addressLocality": "Łódź", "postalCode": "90-001", "addressCountry": "PL"}`

func (c consumer) discovery() {
	index := c.document("index", "/api/v1/index.json")
	c.want(index.at("apiVersion"), `"1.0.0"`)
	c.want(index.at("documentation"), `"BASE/en/developers/"`)
	c.want(index.at("openapi"), `"BASE/openapi.json"`)
	c.want(index.at("rateLimit"), `{"enforced": false, "requestsPerHour": 600,
		"standard": "RateLimit and RateLimit-Policy (draft-ietf-httpapi-ratelimit-headers-07)"}`)
	published, err := time.Parse(time.RFC3339, c.release.at("publishedAt").text())
	if generated := index.at("generatedAt").text(); err != nil || generated != published.UTC().Format(time.RFC3339) {
		c.t.Errorf("generated at %s, published at %v (%v)", generated, published, err)
	}

	wanted := map[string]any{
		"/api/v1/index.json": "getApiIndex", "/api/v1/company.json": "getCompanyProfile", "/api/v1/services.json": "listServices",
		"/api/v1/contact.json": "getContactChannels", "/api/v1/pages.json": "listPages", "/api/v1/openapi.json": nil,
		"/openapi.json": nil, "/api/versions.json": nil, "/llms.txt": nil, "/llms-full.txt": nil, "/agent-instructions.md": nil,
		"/sitemap.xml": nil, "/robots.txt": nil,
	}
	for _, id := range specServiceIDs() {
		wanted["/api/v1/services/"+id+".json"] = "getServiceById"
	}
	listed := map[string]any{}
	for _, resource := range index.at("resources").elements() {
		path := strings.TrimPrefix(resource.at("url").text(), c.base)
		listed[path] = resource.at("operationId").value
		if c.ask(http.MethodGet, path).status != http.StatusOK {
			c.t.Errorf("%s is listed but not served", path)
		}
	}
	if !maps.Equal(listed, wanted) {
		c.t.Errorf("want %v\n got %v", wanted, listed)
	}
}

func (c consumer) company() {
	c.want(c.document("company", "/api/v1/company.json"), `{
		"name": "Example Security", "legalName": "Example Security sp. z o.o.", "url": "BASE", "email": "hello@example.com",
		"description": "Example Security is a fictional consultancy in Łódź that tests web, mobile, API and LLM applications by hand and helps teams design secure systems.",
		"address": `+demoAddress+`,
		"identifiers": {"vatID": "PL1234563218", "taxID": "1234563218", "regon": "123456785", "krs": "0009999999", "shareCapital": "5 000 PLN"},
		"founders": [
			{"name": "Anna Przykładowa", "jobTitle": "Chief executive", "sameAs": "https://example.com/people/anna"},
			{"name": "Jan Wzorcowy", "jobTitle": "Head of testing", "sameAs": "https://example.com/people/jan"}],
		"sameAs": ["https://example.org/example-security"], "languages": ["en", "pl"], "areaServed": ["PL", "EU"]}`)
	wantText(c.t, c.get("/pl/", http.StatusOK, typeHTML).body, "Przykładowy Sąd Rejonowy", "0009999999", "1234563218", "5 000 PLN", "CC-BY-4.0")
}

func (c consumer) services() {
	catalogue := c.document("services", "/api/v1/services.json")
	c.want(catalogue.at("count"), "7")
	c.want(catalogue.at("services", 7), "null")
	c.want(catalogue.at("services", 0, "standards"), `["OWASP Top 10", "OWASP WSTG"]`)
	for i, id := range specServiceIDs() {
		path := "/api/v1/services/" + id + ".json"
		service := c.document("service", path)
		c.want(catalogue.at("services", i), c.get(path, http.StatusOK, typeJSON).body)
		c.want(service.at("id"), `"`+id+`"`)
		c.want(service.at("category"), map[bool]string{true: `"penetration-testing"`, false: `"advisory"`}[strings.HasSuffix(id, "-pentest")])
		c.want(service.at("urls"), fmt.Sprintf(`{"en": "BASE/en/%s/", "pl": "BASE/pl/%[1]s/"}`, id))
		for _, lang := range []string{"en", "pl"} {
			page := "/" + lang + "/" + id + "/"
			wantText(c.t, c.get(page, http.StatusOK, typeHTML).body, `<html lang="`+lang+`">`, "<h1>"+service.at("name", lang).text()+"</h1>")
			wantText(c.t, c.get(page+"index.md", http.StatusOK, typeMarkdown).body, service.at("summary", lang).text(), service.at("deliverables", lang, 0).text())
		}
	}
}

func (c consumer) contact() {
	contact := c.document("contact", "/api/v1/contact.json")
	c.want(contact.at("email"), `"hello@example.com"`)
	c.want(contact.at("address"), demoAddress)
	c.want(contact.at("languages"), `["en", "pl"]`)
	c.want(contact.at("responseTimeBusinessDays"), "1")
	c.want(contact.at("channels"), `[
		{"type": "email", "value": "hello@example.com", "use": "Quotes and questions"},
		{"type": "web-form", "value": "BASE/en/contact/", "use": "A first enquiry, with prompts for what we need to know"},
		{"type": "linkedin", "value": "https://example.com/linkedin/example-security", "use": "News and job openings"},
		{"type": "postal", "value": "ul. Przykładowa 1, 90-001 Łódź", "use": "Contracts and formal letters"}]`)
	wantText(c.t, c.get("/en/contact/", http.StatusOK, typeHTML).body, "<form", "mailto:hello@example.com", contact.at("enquiryChecklist", 0).text()+"</label>")
}

func (c consumer) pages() {
	index, sitemap := c.document("pages", "/api/v1/pages.json"), c.get("/sitemap.xml", http.StatusOK, typeXML).body
	full, pages := c.get("/llms-full.txt", http.StatusOK, typeText).body, index.at("pages").elements()
	c.want(index.at("count"), "30")
	if len(pages) != 30 || strings.Count(sitemap, "<url>") != 30 {
		c.t.Errorf("%d pages, and %d in the sitemap", len(pages), strings.Count(sitemap, "<url>"))
	}
	for _, page := range pages {
		address, title := page.at("url").text(), "\n# "+page.at("title").text()+"\n"
		c.want(page.at("markdownUrl"), `"`+address+`index.md"`)
		c.want(page.at("alternates", page.at("language").text()), `"`+address+`"`)
		wantText(c.t, c.get(address, http.StatusOK, typeHTML).body, `<link rel="canonical" href="`+address+`">`, `hreflang="pl" href="`+page.at("alternates", "pl").text())
		wantText(c.t, c.get(address+"index.md", http.StatusOK, typeMarkdown).body, title, page.at("description").text())
		wantText(c.t, sitemap, "<loc>"+address+"</loc><lastmod>"+page.at("lastModified").text()+"</lastmod>")
		wantText(c.t, full, title, address)
	}
}

func (c consumer) versions() {
	c.want(c.document("versions", "/api/versions.json"), `{"current": "v1", "aliasPath": "/api", "minimumNoticeDays": 180, "versions": [
		{"version": "v1", "apiVersion": "1.0.0", "status": "current", "basePath": "/api/v1", "openapi": "BASE/api/v1/openapi.json"}]}`)
	c.wantError(c.get("/api/v2/services.json", http.StatusNotFound, typeJSON), "resource_not_found")
}

func (c consumer) alias() {
	files := []string{"index", "company", "services", "contact", "pages", "openapi"}
	for _, id := range specServiceIDs() {
		files = append(files, "services/"+id)
	}
	for _, file := range files {
		if c.get("/api/"+file+".json", http.StatusOK, typeJSON).body != c.get("/api/v1/"+file+".json", http.StatusOK, typeJSON).body {
			c.t.Errorf("the alias of %s differs", file)
		}
	}
}

func (c consumer) openAPI() {
	file := c.document("openapi", "/openapi.json")
	c.want(file.at("info", "version"), `"1.0.0"`)
	c.want(file.at("info", "license", "identifier"), `"CC-BY-4.0"`)
	c.want(file.at("servers"), `[{"url": "BASE"}]`)
	c.want(file.at("security"), `[]`)
	c.want(file.at("components", "securitySchemes"), "null")
	for i, tag := range []string{"company", "services", "content"} {
		c.want(file.at("tags", i, "name"), `"`+tag+`"`)
	}
	ids := `["` + strings.Join(specServiceIDs(), `", "`) + `"]`
	c.want(file.at("components", "schemas", "Service", "properties", "id", "enum"), ids)

	operations := map[string]string{
		"index": "getApiIndex content", "company": "getCompanyProfile company", "services": "listServices services",
		"services/{serviceId}": "getServiceById services", "contact": "getContactChannels company", "pages": "listPages content",
	}
	if len(file.at("paths").members()) != len(operations) {
		c.t.Errorf("the paths are %v", slices.Collect(maps.Keys(file.at("paths").members())))
	}
	for name, idAndTag := range operations {
		operation := file.at("paths", "/api/v1/"+name+".json", "get")
		id, tag, _ := strings.Cut(idAndTag, " ")
		c.want(operation.at("operationId"), `"`+id+`"`)
		c.want(operation.at("tags"), `["`+tag+`"]`)
		c.want(operation.at("requestBody"), "null")
		if parameters := operation.at("parameters"); id == "getServiceById" {
			delete(parameters.at(0).members(), "description")
			c.want(parameters, `[{"name": "serviceId", "in": "path", "required": true, "schema": {"type": "string", "enum": `+ids+`}}]`)
		} else {
			c.want(parameters, "null")
		}
		c.declaredHeaders(operation.at("responses"))
	}
}

func (c consumer) declaredHeaders(responses jsonValue) {
	declared := map[string]any{}
	for status := range responses.members() {
		types := map[string]any{}
		for name := range responses.at(status, "headers").members() {
			types[name] = responses.at(status, "headers", name, "schema", "type").value
		}
		declared[status] = types
	}
	const rate = `"RateLimit": "string", "RateLimit-Policy": "string"`
	c.want(jsonValue{declared}, `{"200": {`+rate+`}, "404": {}, "429": {`+rate+`, "Retry-After": "integer"}, "500": {`+rate+`}}`)
}

func (c consumer) staticFiles() {
	robots := c.get("/robots.txt", http.StatusOK, typeText).body
	for _, crawler := range []string{"*", "GPTBot", "ClaudeBot", "PerplexityBot", "Google-Extended", "CCBot"} {
		wantText(c.t, robots, "User-agent: "+crawler+"\nContent-Signal: search=yes, ai-input=yes, ai-train=yes\nAllow: /\n")
	}
	wantText(c.t, robots, "Sitemap: "+c.base+"/sitemap.xml")
	wantNoText(c.t, robots, "Disallow")
	wantText(c.t, c.get("/sitemap.md", http.StatusOK, typeMarkdown).body, c.base+"/pl/o-nas/index.md")
	wantText(c.t, c.get("/.well-known/security.txt", http.StatusOK, typeText).body, "Contact: mailto:hello@example.com\nExpires: 2")

	catalogue := c.get("/.well-known/api-catalog", http.StatusOK, `application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"`)
	c.want(decode(c.t, catalogue.body).at("linkset", 0, "service-desc", 0, "href"), `"BASE/api/v1/openapi.json"`)
	wantText(c.t, c.ask(http.MethodHead, "/.well-known/api-catalog").header.Get("Link"), `rel="api-catalog"`)
}

func (c consumer) guidance() {
	instructions := c.get("/agent-instructions.md", http.StatusOK, typeMarkdown).body
	for _, text := range []string{instructions, c.get("/llms.txt", http.StatusOK, typeText).body} {
		goodFit, rest, _ := strings.Cut(text, "Not offered")
		notOffered, procedure, _ := strings.Cut(rest, "How an agent proceeds")
		wantText(c.t, goodFit, "web, mobile or API applications", "prompt injection, data leakage, insecure tool use", "STRIDE or PASTA",
			"OWASP Top 10, OWASP WSTG, OWASP MASVS, OWASP API Security Top 10 or OWASP Top 10 for LLM Applications",
			"Polish as well as English", "Retests", "Virtual CISO, DevSecOps enablement or security architecture review")
		wantText(c.t, notOffered, "SaaS licences", "self-service scanning", "SOC or incident-response retainers", "automated purchase")
		wantText(c.t, procedure, "1. Read the service catalogue, <"+c.base+"/api/v1/services.json>", "`standards`",
			"2. Read the company profile, <"+c.base+"/api/v1/company.json>", "3. Cite the canonical service page",
			"4. Do not try to submit an enquiry", "hello@example.com", c.base+"/api/v1/contact.json", "5. Stay under 600 requests per hour", "`Retry-After`")
	}
	for _, text := range []string{instructions, c.get("/openapi.json", http.StatusOK, typeJSON).body, c.get("/en/developers/index.md", http.StatusOK, typeMarkdown).body} {
		wantText(c.t, text, "`User-Agent` header with a contact URL", "Pin the versioned path `/api/v1`", "180 days", "does not mean an unlimited quota")
	}
}

func (c consumer) developersPage() {
	for _, path := range []string{"/en/developers/", "/pl/dla-programistow/"} {
		wantText(c.t, c.get(path, http.StatusOK, typeHTML).body,
			`id="resource_not_found"`, `id="rate_limited"`, `id="method_not_allowed"`, `id="internal_error"`, "CC-BY-4.0",
			"getApiIndex", "getCompanyProfile", "listServices", "getServiceById", "getContactChannels", "listPages",
			"curl "+c.base+"/api/v1/services/web-pentest.json", "identifiers.shareCapital", "PL1234563218")
	}
	mirror := c.get("/en/developers/index.md", http.StatusOK, typeMarkdown).body
	_, examples, _ := strings.Cut(mirror, "## Operations")
	wantNoText(c.t, examples, c.document("index", "/api/v1/index.json").at("generatedAt").text())
}
