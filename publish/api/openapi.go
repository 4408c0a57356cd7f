package api

import (
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
)

func (v Version) openAPI() object {
	schemas := components{}
	var paths object
	for _, op := range v.operations() {
		paths = append(paths, v.BasePath()+op.path, object{"get", v.describe(op, schemas)})
	}
	company := v.Site.Company
	return object{
		"openapi", "3.1.0",
		"info", object{
			"title", company.Name + " content API",
			"version", v.Semantic(),
			"description", strings.Join([]string{
				"A public, read-only description of " + markdown.Escape(company.Name) + ", its services and its pages. It accepts no enquiries: a person sends those.",
				Identification(model.English), v.FairUse(model.English), v.Versioning(model.English),
			}, "\n\n"),
			"contact", object{"name", company.Name, "email", company.Email, "url", v.DocumentationURL()},
			"license", object{"name", Licence, "identifier", Licence},
		},
		"externalDocs", object{"url", v.DocumentationURL()},
		"servers", []object{{"url", v.BaseURL}},
		"security", []object{},
		"tags", []object{
			{"name", "company", "description", "Who the company is and how to reach it."},
			{"name", "services", "description", "What the company offers."},
			{"name", "content", "description", "What is published, and where."},
		},
		"paths", paths,
		"components", object{"schemas", schemas.sorted()},
	}
}

func (v Version) describe(op operation, schemas components) object {
	content := func(body reflect.Type) object {
		return object{"application/json", object{"schema", schemas.jsonSchema(v.schemaOf(body, ""))}}
	}
	out := object{
		"operationId", op.id,
		"tags", []string{op.tag},
		"summary", op.summary[model.English],
		"description", op.purpose[model.English],
	}
	if v.Status == release.Deprecated {
		out = append(out, "deprecated", true)
	}
	oneService := op.path == ServiceFile(serviceParameter)
	if oneService {
		out = append(out, "parameters", []object{{
			"name", "serviceId", "in", "path", "required", true, "description", "An id from the service catalogue.",
			"schema", schemas.jsonSchema(&schema{kind: "string", enum: v.enum("service")}),
		}})
	}
	lifecycle := v.Given() || oneService && len(v.Ledger.Retired()) > 0
	responses := object{"200", object{
		"description", op.summary[model.English],
		"headers", v.headers(http.StatusOK, lifecycle),
		"content", content(op.body),
	}}
	for _, failure := range Failures() {
		if failure.Status == http.StatusMethodNotAllowed { // No GET can fail this way.
			continue
		}
		response := object{"description", failure.Meaning[model.English] + " The code is `" + failure.Code + "`."}
		if headers := v.headers(failure.Status, v.Given()); headers != nil {
			response = append(response, "headers", headers)
		}
		response = append(response, "content", content(reflect.TypeFor[errorEnvelope]()))
		responses = append(responses, strconv.Itoa(failure.Status), response)
	}
	return append(out, "responses", responses)
}

func (v Version) headers(status int, lifecycle bool) object {
	var headers object
	declare := func(name, kind, description string) {
		headers = append(headers, name, object{"description", description, "schema", object{"type", kind}})
	}
	if status != http.StatusNotFound || v.Site.Settings.Metered {
		declare("RateLimit", "string", "While metering is on: `limit=<n>, remaining=<n>, reset=<seconds>`.")
		declare("RateLimit-Policy", "string", "While metering is on: `<limit>;w=<window seconds>`.")
	}
	if status == http.StatusTooManyRequests {
		declare("Retry-After", "integer", "Seconds to wait before trying again.")
	}
	if lifecycle {
		declare("Deprecation", "string", "When the resource was deprecated: `@` and Unix seconds (RFC 9745).")
		declare("Sunset", "string", "When it will stop being served (RFC 8594).")
		declare("Link", "string", "Points to the version list.")
	}
	return headers
}
