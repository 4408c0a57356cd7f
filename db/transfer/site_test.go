package transfer_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

func apiDocuments() map[string]string {
	return map[string]string{
		"/api/v1/company.json": `{"name": "Old", "legalName": "Old sp. z o.o.", "description": "We test.", "url": "https://example.com",
			"identifiers": {"krs": "0009999999", "duns": "1"}, "sameAs": null,
			"founders": [{"name": "Jan", "jobTitle": "Tester", "image": "a.png"}, {"name": "Anna Przykładowa", "jobTitle": "Chief executive"}]}`,
		"/api/v1/services.json": `{"count": 2, "services": [
			{"id": "consulting", "category": "advisory", "name": {"en": "Advice", "pl": "Doradztwo", "de": "Beratung"}, "standards": [], "urls": {}},
			{"id": "web-pentest", "name": {"en": "Web", "pl": "WWW"}, "deliverables": {"en": ["Retest"], "pl": ["Retest"]}}]}`,
		"/api/v1/contact.json": `{"email": "old@example.com", "responseTimeBusinessDays": 2, "enquiryChecklist": ["Your deadline"],
			"channels": [{"type": "email", "value": "old@example.com", "use": "Quotes and questions"}]}`,
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answer(documents map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if document, found := documents[r.URL.Path]; found && strings.Contains(r.UserAgent(), "+https://") {
			_, _ = io.WriteString(w, document)
		} else {
			http.NotFound(w, r)
		}
	}
}

func TestSiteImportKeepsWhatTheAPIDoesNotCarry(t *testing.T) {
	s := newSite(t, exampleFile(t))
	address := serve(t, answer(apiDocuments()))
	plan, err := transfer.PlanSite(t.Context(), address+"/", s.drafts)
	must(t, err)
	s.apply(plan.Batch)

	moved := model.NewSite(s.drafts)
	wantEqual(t, moved.Company.Description, model.Both("We test.", "Ręczne testy bezpieczeństwa i doradztwo."))
	wantEqual(t, moved.Company.RegistryCourt[model.English], "Example District Court")
	wantEqual(t, moved.Company.Founders, "[{Jan  map[en:Tester]} {Anna Przykładowa  map[en:Chief executive pl:Prezes zarządu]}]")
	wantEqual(t, s.handles(model.KindService), "[consulting web-pentest]")
	wantEqual(t, moved.Services[1].Service.Deliverables, "[map[en:Retest pl:Retest]]")
	wantText(t, moved.Services[1].Body[model.Polish], "## Zakres")
	wantEqual(t, moved.Contact.Checklist, "[map[en:Your deadline pl:Termin]]")
	wantEqual(t, moved.Contact.Channels, "[{email old@example.com map[en:Quotes and questions pl:Wyceny i pytania]}]")
	wantEqual(t, plan.Notes, fmt.Sprintf("[Left to bring up to date: company.description (Polish). Left to translate: company.founders.%s.jobTitle (Polish).]",
		s.item("company").Entries("founders")[0]))

	again, err := transfer.PlanSite(t.Context(), address+"/api/v1/index.json", s.drafts)
	must(t, err)
	wantEqual(t, again.Batch.Edits, "[]")
}

func TestSiteImportSaysWhichEncodingItInferred(t *testing.T) {
	documents := apiDocuments()
	documents["/api/v1/company.json"] = encode(t, charmap.Windows1250, documents["/api/v1/company.json"])
	address := serve(t, answer(documents))
	s := newSite(t)
	plan, err := transfer.PlanSite(t.Context(), address, s.drafts)
	must(t, err)
	s.apply(plan.Batch)

	wantEqual(t, model.NewSite(s.drafts).Company.Founders[1].Name, "Anna Przykładowa")
	wantText(t, plan.Notes[0].Error(), address+"/api/v1/company.json: ", "read as Windows 1250")
	wantEqual(t, strings.Count(fmt.Sprint(plan.Notes), "not in UTF-8"), 1)
}

func TestSiteImportFollowsRedirectsOnlyWithinTheOrigin(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("another origin was asked") })
	redirecting := func(to string) string {
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RawQuery == "moved" {
				answer(apiDocuments())(w, r)
			} else {
				w.Header().Set("Location", to)
				w.WriteHeader(http.StatusFound)
			}
		})
	}
	_, err := transfer.PlanSite(t.Context(), redirecting("?moved"), nil)
	must(t, err)
	_, err = transfer.PlanSite(t.Context(), redirecting(elsewhere), nil)
	wantRefusal(t, err, "redirects to "+elsewhere+", which is another site")
	_, err = transfer.PlanSite(t.Context(), redirecting("/loop"), nil)
	wantRefusal(t, err, "more than 5 times")
}

func TestSiteThatDoesNotServeTheAPIIsRefused(t *testing.T) {
	for want, document := range map[string]string{
		"status 404":                                 "",
		"a web page, not JSON":                       "<!doctype html>",
		`it has no "services"`:                       `{"error": {}}`,
		"at services[0]: This service has no id":     `{"services": [{}]}`,
		"services[0].standards: This must be a list": `{"services": [{"id": "a", "standards": "b"}]}`,
		"201 services":                               `{"services": ` + repeated(`{"id": "a"}`, model.MaxServices+1) + `}`,
		"over the limit of 20 MB":                    strings.Repeat(" ", model.MaxBrowserImportBytes+1),
	} {
		documents := apiDocuments()
		documents["/api/v1/services.json"] = document
		if document == "" {
			delete(documents, "/api/v1/services.json")
		}
		plan, err := transfer.PlanSite(t.Context(), serve(t, answer(documents)), nil)
		wantRefusal(t, err, "/api/v1/services.json: ", want)
		wantEqual(t, plan.Batch.Edits, "[]")
	}
	_, err := transfer.PlanSite(t.Context(), "site.json", nil)
	wantRefusal(t, err, "such as https://example.com")
}

func TestSiteImportStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := transfer.PlanSite(ctx, serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}), nil)
	wantRefusal(t, err, "could not be read (context canceled)")
}
