package model

import "slices"

const defaultAccent RGB = 0x0b5c56

// The looks of a site.
const (
	ClassicLook   = "classic"
	TechnicalLook = "technical"
	CorporateLook = "corporate"
)

// The themes. With VisitorsTheme, the visitor's device decides.
const (
	LightTheme    = "light"
	DarkTheme     = "dark"
	VisitorsTheme = "visitor"
)

// WOFF2 is the media type of the fonts that a site can use.
const WOFF2 = "font/woff2"

func fontField(key, label, help string) Field {
	return Field{Key: "fonts." + key, Label: label, Help: help, Type: Ref, To: KindFile, Only: WOFF2}
}

// The look has no default, so that the checklist can tell whether anyone has chosen it.
var appearanceFields = []Field{
	{
		Key: "look", Label: "Look", Type: Choice, Section: "Look and colour",
		Options: []Option{{ClassicLook, "Classic"}, {TechnicalLook, "Technical"}, {CorporateLook, "Corporate"}},
	},
	{Key: "theme", Label: "Light or dark", Type: Choice, Default: byDefault("look"), Options: []Option{
		{"look", "As the look suggests"},
		{VisitorsTheme, "As the visitor's device is set"},
		{LightTheme, "Always light"},
		{DarkTheme, "Always dark"},
	}},
	{
		Key: "accentColor", Label: "Accent colour", Type: Colour,
		Default: byDefault(defaultAccent.String()),
		Help:    "For links and buttons. The dark theme lightens it by itself.",
	},
	{
		Key: "logo", Label: "Logo", Type: ImageRef, Section: "Logos",
		Help: "From the image library. Without one, the site shows the company's name.",
	},
	{
		Key: "logoOnDark", Label: "Logo for dark backgrounds", Type: ImageRef,
		Help: "Without one, a dark logo stands on a light plate there.",
	},
	{Key: "favicon", Label: "Favicon", Help: "A square image for browser tabs.", Type: ImageRef},
	fontField("heading", "Font of headings", "A WOFF2 file from the library.").starting("Fonts"),
	fontField("code", "Font of code and labels", ""),
	fontField("body", "Font of text", ""),
	fontField("bodyBold", "Font of bold text", "A variable font needs none."),
	{
		Key: "css", Label: "Your own CSS", Type: CSS, Section: "For designers",
		Help: "It follows the look's own, as in :root { --radius: 0 }. It can show /images/NAME and /files/NAME, and nothing from other sites.",
	},
}

// AppearanceFields lists those of the settings that the Appearance screen shows.
func AppearanceFields() []Field { return settingsFields[:len(appearanceFields)] }

// Appearance is how a site looks, beside its logo and its colour.
type Appearance struct {
	Look, Theme                               string
	LogoOnDark                                ItemID
	HeadingFont, BodyFont, BoldFont, CodeFont ItemID
	CSS                                       string
}

func readAppearance(it Item) Appearance {
	a := Appearance{
		Look: it.Get("look"), Theme: it.Get("theme"), LogoOnDark: ItemID(it.Get("logoOnDark")), CSS: it.Get("css"),
		HeadingFont: ItemID(it.Get("fonts.heading")), BodyFont: ItemID(it.Get("fonts.body")),
		BoldFont: ItemID(it.Get("fonts.bodyBold")), CodeFont: ItemID(it.Get("fonts.code")),
	}
	if a.Look != TechnicalLook && a.Look != CorporateLook {
		a.Look = ClassicLook
	}
	switch {
	case slices.Contains([]string{LightTheme, DarkTheme, VisitorsTheme}, a.Theme):
	case a.Look == TechnicalLook:
		a.Theme = DarkTheme
	case a.Look == CorporateLook:
		a.Theme = LightTheme
	default:
		a.Theme = VisitorsTheme
	}
	return a
}
