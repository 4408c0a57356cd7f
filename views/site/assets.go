package site

import (
	_ "embed"
	"fmt"
	"html"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

var (
	//go:embed enquiry.js
	script string
	//go:embed copy.js
	copyScript string
	//go:embed menu.js
	menuScript string
	//go:embed search.js
	searchScript string
)

// MenuScript closes a menu's second level as people expect.
func MenuScript() string { return menuScript }

// SearchScript is the search dialog.
func SearchScript() string { return searchScript }

// Script improves the contact form of a site that has no form handler.
func Script() string { return script }

// CopyScript gives each code block a button that copies it.
func CopyScript() string { return copyScript }

// Icon is the favicon of a site that has none of its own: its initial on its accent colour.
func Icon(site *model.Site) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="6" fill="%s"/>`+
		`<text x="16" y="23" font-family="Georgia,serif" font-size="21" text-anchor="middle" fill="#fff">%s</text></svg>`+"\n",
		site.Settings.Accent, html.EscapeString(initial(site.Company.Name)))
}

func initial(name string) string {
	for _, first := range name {
		return strings.ToUpper(string(first))
	}
	return ""
}
