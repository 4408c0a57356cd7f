package site

import (
	_ "embed"
	"fmt"
	"html"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

var (
	//go:embed site.css
	stylesheet string
	//go:embed enquiry.js
	script string
	//go:embed evidence.css
	evidenceStyles string
	//go:embed writing.css
	writingStyles string
	//go:embed copy.js
	copyScript string
)

// Stylesheet is the site's CSS, with the accent colour made readable in both themes.
func Stylesheet(accent model.RGB) string {
	// The darkest surface of the light theme, and the lightest of the dark one.
	const lightSurface, darkSurface = 0xf1efe9, 0x1b2024
	return fmt.Sprintf(":root{--brand:%s;--brand-on-light:%s;--brand-on-dark:%s}\n%s",
		accent.ReadableOn(model.White, 7), accent.ReadableOn(lightSurface, model.MinContrast), accent.ReadableOn(darkSurface, 7), stylesheet+evidenceStyles+writingStyles)
}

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
