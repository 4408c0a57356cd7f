package transfer_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish/render"
	"github.com/imprint-cms/imprint/publish/sitetest"
)

const sevenServices = "[web-pentest mobile-pentest api-pentest llm-pentest threat-modelling consulting custom-solutions]"

func TestStarterLacksOnlyTheCompanysOwnFacts(t *testing.T) {
	s := newSite(t, string(transfer.Starter()))

	wantEqual(t, s.handles(model.KindService), sevenServices)
	wantEqual(t, s.item("company").Values, map[string]string{})
	for _, problem := range s.problems() {
		if problem.Item.Kind() != model.KindCompany && problem.Path != "email" {
			t.Error(problem)
		}
	}
	if strings.Contains(strings.ToLower(s.export()), "example") {
		t.Error("the starter mentions the demo company")
	}
}

func TestDemoIsReadyToPublish(t *testing.T) {
	s := newSite(t)
	plan := s.load(string(transfer.Demo()), false)

	wantEqual(t, plan.Notes, "[]")
	wantEqual(t, s.problems(), "[]")
	wantEqual(t, s.handles(model.KindService), sevenServices)
	demo := model.NewSite(s.drafts)
	wantEqual(t, len(demo.Contact.Channels), len(model.ChannelTypes()))
	wantEqual(t, demo.Contact.Languages, "[en pl]")
	wantEqual(t, demo.Menu[1].Path[model.Polish], "/pl/jak-pracujemy/")
	wantText(t, demo.Company.Description[model.English], "fictional")
	wantEqual(t, s.load(s.export(), true).Batch.Edits, "[]")
}

func TestFullDemoImportsWholeAndSurvivesAnExport(t *testing.T) {
	s := newSite(t)
	plan := s.load(string(transfer.FullDemo()), false)

	wantEqual(t, plan.Notes, "[]")
	wantEqual(t, s.problems(), "[]")
	wantEqual(t, s.handles(model.KindService), sevenServices)
	for kind, count := range map[model.Kind]int{model.KindPost: 3, model.KindAdvisory: 3, model.KindCaseStudy: 2, model.KindPerson: 4} {
		wantEqual(t, len(s.handles(kind)), count)
	}
	demo := model.NewSite(s.drafts)
	wantEqual(t, len(demo.Menu), 9)
	for _, service := range demo.Services {
		wantEqual(t, service.Terms.Stated(), true)
	}
	wantEqual(t, s.load(s.export(), true).Batch.Edits, "[]")
}

func TestFullDemoPublishesWithNoProblemAndNoWarning(t *testing.T) {
	s := sitetest.New(t, "https://example.com", transfer.FullDemo())
	// An accreditation that runs out would make an old binary's demo warn.
	s.Now = time.Date(2060, time.January, 1, 0, 0, 0, 0, time.UTC)

	wantEqual(t, render.New(s.Input).Problems(&render.Outlines{}), "[]")
	published := s.Publish()
	wantText(t, published.Text("/.well-known/security.txt"),
		"Encryption: https://example.com/files/security-key.asc", "Policy: https://example.com/en/how-we-work/disclosure/")
	wantText(t, published.Text("/files/sample-report.pdf"), "%PDF-")
	wantText(t, published.Text("/files/cve-2099-10482.pdf"), "%PDF-")
}

func TestFullDemoNamesNoRealVulnerability(t *testing.T) {
	for _, id := range regexp.MustCompile(`CVE-\d+`).FindAllString(string(transfer.FullDemo()), -1) {
		wantEqual(t, id, "CVE-2099")
	}
}

func TestBuiltInContentLinksToTheSamePagesInBothLanguages(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#]*)`)
	for _, file := range [][]byte{transfer.Starter(), transfer.Demo()} {
		pages := model.NewSite(newSite(t, string(file)).drafts).Pages
		for _, page := range pages {
			targets := map[model.Lang][]model.ItemID{}
			for lang := range maps.Keys(page.Body) {
				for _, match := range link.FindAllStringSubmatch(page.Body[lang], -1) {
					i := slices.IndexFunc(pages, func(p *model.Page) bool { return p.Path[lang] == match[1] })
					if i < 0 {
						t.Fatalf("%s links to %s, which is no page in that language", page.Path[lang], match[1])
					}
					targets[lang] = append(targets[lang], pages[i].Item)
				}
			}
			wantEqual(t, targets[model.Polish], targets[model.English])
		}
	}
}

func TestExampleFileIsReadyToPublish(t *testing.T) {
	s := newSite(t, exampleFile(t))

	wantEqual(t, s.problems(), "[]")
	example := model.NewSite(s.drafts)
	wantEqual(t, example.Company.Founders, "[{Anna Przykładowa https://example.com/people/anna map[en:Chief executive pl:Prezes zarządu]}]")
	wantEqual(t, example.Services[0].Service.Deliverables, "[map[en:Report pl:Raport] map[en:Retest pl:Retest]]")
	wantEqual(t, example.Settings.ContactFormURL, "https://example.com/forms/enquiry")
	wantEqual(t, s.load(exampleFile(t), true).Batch.Edits, "[]")
}
