package site

import (
	"embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

//go:embed styles
var styles embed.FS

// look is what a stylesheet of its name does not hold, because the contrast check or an uploaded font needs it too.
type look struct {
	light, dark   neutrals
	heading, body string
}

type neutrals struct{ paper, surface, ink, muted, rule model.RGB }

const (
	serif = `"Iowan Old Style", Charter, "Sitka Heading", "Noto Serif", Georgia, serif`
	sans  = `system-ui, "Segoe UI", Inter, Roboto, sans-serif`
	mono  = `ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace`
	plain = `Inter, "Helvetica Neue", "Segoe UI", Roboto, Arial, sans-serif`
)

var looks = map[string]look{
	model.ClassicLook: {
		light:   neutrals{0xfbfaf7, 0xf1efe9, 0x171b1e, 0x545b61, 0xd9d6cd},
		dark:    neutrals{0x111517, 0x1b2024, 0xe9e8e3, 0xa7adb2, 0x30373c},
		heading: serif, body: sans,
	},
	model.TechnicalLook: {
		light:   neutrals{0xf8fafc, 0xecf0f5, 0x0d141c, 0x4a5868, 0xcbd4df},
		dark:    neutrals{0x090d13, 0x111823, 0xe1e8f1, 0x9aa8ba, 0x253142},
		heading: mono, body: sans,
	},
	model.CorporateLook: {
		light:   neutrals{0xffffff, 0xf3f6fa, 0x111c2e, 0x4d5a6e, 0xdde3ec},
		dark:    neutrals{0x0f1624, 0x182236, 0xe8edf5, 0xa5b1c4, 0x2a374e},
		heading: plain, body: plain,
	},
}

// palette holds a theme's colours by the names of their variables.
type palette map[string]model.RGB

// palette makes the accent readable on the theme's surface, which is the harder of its two backgrounds.
func (l look) palette(theme string, accent model.RGB) palette {
	n, readable, onAccent := l.light, accent.ReadableOn(l.light.surface, model.MinContrast), model.White
	if theme == model.DarkTheme {
		n, readable, onAccent = l.dark, accent.ReadableOn(l.dark.surface, 7), l.dark.paper
	}
	return palette{
		"--paper": n.paper, "--surface": n.surface, "--ink": n.ink, "--muted": n.muted, "--rule": n.rule,
		"--accent": readable, "--on-accent": onAccent, "--brand": accent.ReadableOn(model.White, 7),
	}
}

func (p palette) String() string {
	var declarations strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p)) {
		fmt.Fprintf(&declarations, "%s: %s; ", name, p[name])
	}
	return declarations.String()
}

// Stylesheet is the CSS of a site that has chosen nothing but its accent colour.
func Stylesheet(accent model.RGB) string {
	classic := model.Appearance{Look: model.ClassicLook, Theme: model.VisitorsTheme}
	return Styles(&model.Site{Settings: model.Settings{Accent: accent, Appearance: classic}}, OwnCSS{})
}

// Styles is a site's CSS: its colours and fonts, the templates' rules, its look's, and last the admin's own.
func Styles(site *model.Site, own OwnCSS) string {
	chosen := site.Settings.Appearance
	l := looks[chosen.Look]
	light, dark := l.palette(model.LightTheme, site.Settings.Accent), l.palette(model.DarkTheme, site.Settings.Accent)
	var css strings.Builder
	fmt.Fprintf(&css, ":root { color-scheme: light; %s}\n", light)
	fmt.Fprintf(&css, "@media screen and (prefers-color-scheme: dark) { :root { color-scheme: dark; %s--lightened: %s; } }\n", dark, dark["--accent"])
	css.WriteString(fonts(site, l))
	for _, name := range []string{"site", "menu", "evidence", "writing", "blocks", chosen.Look} {
		rules, _ := styles.ReadFile("styles/" + name + ".css") // The classic look adds nothing.
		css.Write(rules)
	}
	css.WriteString(own.text)
	return inTheme(css.String(), chosen.Theme)
}

var themeQuery = regexp.MustCompile(`\(\s*prefers-color-scheme\s*:\s*(light|dark)\s*\)`)

// inTheme answers every query about the theme ahead of the visitor's device, unless that is to decide.
func inTheme(css, theme string) string {
	if theme == model.VisitorsTheme {
		return css
	}
	const always, never = "(min-width: 0)", "(max-width: 0)"
	return themeQuery.ReplaceAllStringFunc(css, func(query string) string {
		if strings.Contains(query, theme) {
			return always
		}
		return never
	})
}

// besideAssets is a path as a stylesheet must have it, to work in a preview too.
func besideAssets(path string) string { return `url("..` + model.EscapeURL(path) + `")` }

func fonts(site *model.Site, l look) string {
	chosen := site.Settings.Appearance
	var css strings.Builder
	face := func(role string, id model.ItemID, weight string) (family string) {
		file := site.File(id)
		if file == nil {
			return ""
		}
		fmt.Fprintf(&css, "@font-face { font-family: \"Own %s\"; src: %s; %sfont-display: swap; }\n",
			role, besideAssets(file.Path()), weight)
		return fmt.Sprintf(`"Own %s", `, role)
	}
	heading := face("heading", chosen.HeadingFont, "")
	body := face("body", chosen.BodyFont, "")
	code := face("code", chosen.CodeFont, "")
	if body != "" {
		face("body", chosen.BoldFont, "font-weight: 600 900; ")
	}
	if heading != "" { // The file may be bold already, and would be smeared.
		css.WriteString("h1, h2, h3, .brand { font-synthesis-weight: none; }\n")
	} else if l.heading == l.body {
		heading = body
	} else if l.heading == mono {
		heading = code
	}
	fmt.Fprintf(&css, ":root { --font-heading: %s; --font-body: %s; --font-code: %s; }\n",
		heading+l.heading, body+l.body, code+mono)
	return css.String()
}
