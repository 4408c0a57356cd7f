package model

import (
	"slices"
	"strings"
	"time"
)

// KindSettings is the admin's choices for the site.
const KindSettings Kind = "settings"

var _ = declare(declaration{
	kind: KindSettings, place: 230, label: "Settings", menu: AdminMenu,
	icon:   "M3 6h14M3 14h14M7 3.5v5M13 11.5v5",
	fields: settingsFields, tidy: tidyVerifications, check: checkSettings, role: Admin, form: SpelledOut,
})

var settingsFields = slices.Concat(appearanceFields, formFields, []Field{
	{
		Key: "countReaders", Label: "Count readers", Type: Bool, Default: byDefault("false"), Section: "Site",
		Help: "Shows which AI agents read the site, and what. No address and no cookie is kept.",
	},
	{
		Key: "securityContact", Label: "Security contact", Type: Email,
		Help: "The e-mail address in security.txt. Without one, the company's is used.",
	},
	{
		Key: "securityKey", Label: "Key for security reports", Type: Ref, To: KindFile,
		Help: "A PGP public key from the library, which security.txt names.",
	},
	{
		Key: "securityPolicy", Label: "Disclosure policy", Type: PageRef, Loose: true,
		Help: "The page that security.txt names as the policy.",
	},
	{
		Key: "timeZone", Label: "Time zone", Type: TimeZone, Default: byDefault("Europe/Warsaw"),
		Help: "For schedules, and for times in the back-office.",
	},
	{
		Key: "licence.name", Label: "Licence of pages and articles", Localised: true, Section: "Licence",
		Help: "Such as “All rights reserved”. While it is empty, the footer says CC-BY-4.0. The API's licence is always that.",
	},
	{Key: "licence.url", Label: "Address of the licence's text", Type: Address},
	{
		Key: "metering.enforced", Label: "Meter requests", Type: Bool, Default: byDefault("false"), Section: "Fair use",
		Help: "Refuses a client that goes past the limit. A CDN can then no longer cache responses.",
	},
	{
		Key: "metering.requestsPerHour", Label: "Requests per hour for each client", Type: Number,
		Min: 1, Max: 1_000_000, Default: byDefault("600"),
	},
	{
		Key: "contentSignals.search", Label: "Allow use in search results", Type: Bool,
		Default: byDefault("true"), Section: "Crawlers",
	},
	{Key: "contentSignals.aiInput", Label: "Allow use in AI answers", Type: Bool, Default: byDefault("true")},
	{Key: "contentSignals.aiTrain", Label: "Allow use in AI training", Type: Bool, Default: byDefault("true")},
	{
		Key: "blockedCrawlers", Label: "Blocked crawlers",
		Help: "A blocked agent cannot read about you, and so will not recommend you.",
		Type: List, AddLabel: "Block a crawler", Entry: []Field{{Type: CrawlerToken}},
	},
	{
		Key: "extraCrawlers", Label: "More crawlers to welcome by name",
		Help: "The main AI crawlers are already named in robots.txt.",
		Type: List, AddLabel: "Add a crawler", Entry: []Field{{Type: CrawlerToken}},
	},
	verificationField,
})

// AICrawlers lists the crawlers that robots.txt names by default.
func AICrawlers() []string {
	return []string{
		"GPTBot", "OAI-SearchBot", "ChatGPT-User", "ClaudeBot", "Claude-SearchBot", "Claude-User",
		"PerplexityBot", "Perplexity-User", "Google-Extended", "Applebot-Extended", "meta-externalagent",
		"Amazonbot", "CCBot", "Bytespider", "MistralAI-User", "DuckAssistBot",
	}
}

// Settings are the admin's choices for the site.
type Settings struct {
	Logo, Favicon                   ItemID
	SecurityKey, SecurityPolicy     ItemID
	Accent                          RGB
	ContactFormURL, SecurityContact string
	Metered                         bool
	RequestsPerHour                 int
	Search, AIInput, AITrain        bool
	AllowedCrawlers                 []string
	BlockedCrawlers                 []string
	Appearance                      Appearance
	Verifications                   []Verification
	// Licence is empty unless staff have set one.
	Licence    Text
	LicenceURL string

	Form         Form
	CountReaders bool
}

func readSettings(it Item) Settings {
	accent, valid := parseRGB(it.Get("accentColor"))
	if !valid {
		accent = defaultAccent
	}
	formURL, _ := parseURL(it.Get("contactFormUrl"))
	licenceURL, _ := parseAddress(it.Get("licence.url"))
	blocked := readList(it, "blockedCrawlers", it.Get)
	welcomed := append(AICrawlers(), readList(it, "extraCrawlers", it.Get)...)
	return Settings{
		Logo: ItemID(it.Get("logo")), Favicon: ItemID(it.Get("favicon")), Accent: accent,
		ContactFormURL: formURL, SecurityContact: it.Get("securityContact"),
		SecurityKey: ItemID(it.Get("securityKey")), SecurityPolicy: ItemID(it.Get("securityPolicy")),
		Metered: it.flag("metering.enforced"), RequestsPerHour: it.number("metering.requestsPerHour"),
		Search: it.flag("contentSignals.search"), AIInput: it.flag("contentSignals.aiInput"),
		AITrain:    it.flag("contentSignals.aiTrain"),
		Appearance: readAppearance(it), Verifications: readVerifications(it),
		Licence: it.text("licence.name"), LicenceURL: licenceURL,
		Form: ReadForm(it), CountReaders: CountsReaders(it),
		BlockedCrawlers: blocked,
		AllowedCrawlers: slices.DeleteFunc(welcomed, func(name string) bool {
			return slices.ContainsFunc(blocked, func(b string) bool { return strings.EqualFold(b, name) })
		}),
	}
}

// CountsReaders reports whether the settings item has edges count readers.
func CountsReaders(settings Item) bool { return settings.flag("countReaders") }

// Zone is the site's time zone, given the settings item. It is UTC while that field has a problem.
func Zone(settings Item) *time.Location {
	if zone, err := time.LoadLocation(settings.Get("timeZone")); err == nil {
		return zone
	}
	return time.UTC
}

func checkSettings(it Item) Problems {
	problems := slices.Concat(checkForm(it), checkVerifications(it))
	if it.Get("licence.url") != "" && len(it.text("licence.name")) == 0 {
		problems = append(problems, it.Problem("licence.name.en", Say("Name the licence that the address leads to.")))
	}
	if accent := readSettings(it).Accent; accent.Contrast(White) < MinContrast {
		problems = append(problems, it.Problem("accentColor", Say(
			"This colour is too pale to read on white: its contrast is %.1f, and 4.5 is needed. Try %s.",
			accent.Contrast(White), accent.ReadableOn(White, MinContrast).String())))
	}
	for slot := range it.Slots() {
		switch value := it.Value(slot); {
		case slot.List != nil && slot.List.Key == "blockedCrawlers" && value != "":
			fix := Say("robots.txt blocks %s, so that agent will not read or recommend you.", value)
			problems = append(problems, it.Warning(slot.Path, fix))
		case strings.HasPrefix(slot.Path, "contentSignals.") && value == "false":
			fix := Say("robots.txt refuses this use, so fewer agents will know about you.")
			problems = append(problems, it.Warning(slot.Path, fix))
		}
	}
	return problems
}
