package model

import (
	"slices"
	"strings"
	"time"
)

// The API versions that this Imprint can render.
const (
	V1 = "v1"
	V2 = "v2"
)

// APIVersions lists them, oldest first.
func APIVersions() []string { return []string{V1, V2} }

// NoticeDays is the least time between announcing a withdrawal and making it.
const NoticeDays = 180

// FirstSunset is the earliest sunset date that a publish at this time may announce.
func FirstSunset(now time.Time) time.Time {
	const day = 24 * time.Hour
	return now.UTC().Add(NoticeDays*day + day - time.Nanosecond).Truncate(day)
}

// KindVersions is what the admin wants of the API's versions.
const KindVersions Kind = "versions"

var _ = declare(declaration{
	kind: KindVersions, place: 240, label: "API versions", menu: AdminMenu,
	icon:   "M7 6l-4 4 4 4M13 6l4 4-4 4",
	fields: versionsFields, role: Admin, form: NotInFile,
})

// The entries of "versions" have the version's name as their id. v1 is on without one.
var versionsFields = []Field{
	{
		Key: "current", Label: "Current version", Type: Choice, Options: []Option{{V1, V1}, {V2, V2}},
		Default: byDefault(V1), Managed: true,
	},
	{Key: "versions", Label: "API versions", Type: List, Managed: true, Entry: []Field{
		{Key: "name", Label: "Switched on"},
		{Key: "sunset", Label: "Sunset date", Type: Date},
	}},
}

// Versions is what the admin wants of the API's versions. The ledger holds what has been promised.
type Versions struct {
	Current string
	// Enabled holds the versions that are on, each with its sunset, or the zero time for none.
	Enabled map[string]time.Time
}

// ReadVersions reads the item of KindVersions.
func ReadVersions(it Item) Versions {
	v := Versions{Current: it.Get("current"), Enabled: map[string]time.Time{}}
	for _, name := range append(it.Entries("versions"), V1) {
		v.Enabled[name], _ = time.Parse(time.DateOnly, it.Get(SunsetPath(name)))
	}
	return v
}

// SunsetPath is the slot that holds a version's sunset date.
func SunsetPath(version string) string { return Path("versions", version, "sunset") }

// Item is the inverse of ReadVersions.
func (v Versions) Item() Item {
	it := NewItem(KindVersions.ID())
	it.Values["current"] = v.Current
	for _, name := range APIVersions() {
		if sunset, enabled := v.Enabled[name]; enabled && (name != V1 || !sunset.IsZero()) {
			it.SetEntries("versions", append(it.Entries("versions"), name))
			it.Values[Path("versions", name, "name")] = name
			if !sunset.IsZero() {
				it.Values[SunsetPath(name)] = sunset.Format(time.DateOnly)
			}
		}
	}
	return it.Tidy()
}

func (v *Versions) needEnabled(name string) error {
	if !slices.Contains(APIVersions(), name) {
		return Say("There is no API version %q. Choose one of: %s.", name, strings.Join(APIVersions(), ", "))
	}
	if _, enabled := v.Enabled[name]; !enabled {
		return Say("%s is off. Enable it first.", name)
	}
	return nil
}

// Enable switches a version on.
func (v *Versions) Enable(name string) error {
	if _, enabled := v.Enabled[name]; !enabled && slices.Contains(APIVersions(), name) {
		v.Enabled[name] = time.Time{}
	}
	return v.needEnabled(name)
}

// Promote makes a version the one that /api and /openapi.json follow.
func (v *Versions) Promote(name string) error {
	if err := v.needEnabled(name); err != nil {
		return err
	}
	if !v.Enabled[name].IsZero() {
		return Say("%s is deprecated, so it cannot become the current version.", name)
	}
	v.Current = name
	return nil
}

// Deprecate sets a version's sunset. Whether that gives enough notice depends on when it is
// published, so it is checked then.
func (v *Versions) Deprecate(name, date string) error {
	if err := v.needEnabled(name); err != nil {
		return err
	}
	if name == v.Current {
		return Say("%s is the current version, so it cannot be deprecated. Promote another version first.", name)
	}
	if _, fix := parseDate(date); !fix.IsZero() {
		return fix
	}
	v.Enabled[name], _ = time.Parse(time.DateOnly, date)
	return nil
}
