package readership

import (
	"path"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/inbox"
)

// The forms that the site is read in.
const (
	AsPage      = "page"
	AsMarkdown  = "markdown"
	AsAPI       = "api"
	AsAgentFile = "agent-file"
	AsIndex     = "index"
	AsFile      = "file"
)

// FormName names one of the forms.
func FormName(form string) model.Message {
	return map[string]model.Message{
		AsPage:      model.Say("Pages, as HTML"),
		AsMarkdown:  model.Say("Pages, as Markdown"),
		AsAPI:       model.Say("The API"),
		AsAgentFile: model.Say("llms.txt and other files for agents"),
		AsIndex:     model.Say("robots.txt, sitemaps and feeds"),
		AsFile:      model.Say("Other files"),
	}[form]
}

var agentFiles = []string{"/llms.txt", "/llms-full.txt", "/agent-instructions.md", "/AGENTS.md", "/sitemap.md"}

// describe says in which form a path gives its content, and which address stands for all the forms of it.
func describe(address string) (form, whole string) {
	switch {
	case strings.HasPrefix(address, model.FilePrefix):
		return AsFile, address
	case strings.HasPrefix(address, "/api/"), address == "/openapi.json":
		return AsAPI, address
	case slices.Contains(agentFiles, address),
		strings.HasPrefix(address, "/.well-known/"),
		strings.HasSuffix(address, "/index.all.md"):
		return AsAgentFile, address
	case address == "/robots.txt", path.Ext(address) == ".xml":
		return AsIndex, address
	case strings.HasSuffix(address, "/index.md"):
		return AsMarkdown, strings.TrimSuffix(address, "index.md")
	case strings.HasSuffix(address, ".md"):
		return AsMarkdown, strings.TrimSuffix(address, ".md") + "/"
	case strings.HasSuffix(address, "/"):
		return AsPage, address
	}
	return AsFile, address
}

// FormsOf lists the paths that an address is read at: a page has its mirrors too.
func FormsOf(address string) []string {
	if page, isPage := strings.CutSuffix(address, "/"); isPage {
		return []string{address, address + "index.md", page + ".md"}
	}
	return []string{address}
}

// Reading is what AI agents read.
type Reading struct {
	// Addresses count a page and its mirrors together.
	Addresses, Forms []Rank
	// Unread lists the addresses of the pages that were read in no form.
	Unread []string
}

// ReadingOf takes reads by path, and the live site.
func ReadingOf(reads []inbox.Count, site *model.Site) Reading {
	addresses, forms := map[string]int{}, map[string]int{}
	for _, read := range reads {
		if read.Path != inbox.OtherPaths {
			form, whole := describe(read.Path)
			addresses[whole] += read.Count
			forms[form] += read.Count
		}
	}
	reading := Reading{Addresses: ranked(addresses), Forms: ranked(forms)}
	for _, page := range site.Pages {
		for _, lang := range page.Langs() {
			if address := page.Path[lang]; addresses[address] == 0 && !page.Generated() {
				reading.Unread = append(reading.Unread, address)
			}
		}
	}
	return reading
}
