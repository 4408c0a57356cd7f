package admin

import (
	"cmp"
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

type menuGroup struct {
	label   string
	entries []menuEntry
	// folds is set on a group that is closed unless it holds the screen that is shown.
	folds bool
}

// menuEntry's icon is an SVG path on a 20 by 20 grid.
type menuEntry struct{ href, label, icon string }

func (g menuGroup) holds(href string) bool {
	return slices.ContainsFunc(g.entries, func(entry menuEntry) bool { return entry.href == href })
}

// kindEntries lists the kinds that are declared for a part of the menu, and then more.
func kindEntries(ctx context.Context, part model.Menu, more ...menuEntry) []menuEntry {
	var entries []menuEntry
	for _, kind := range model.Kinds() {
		if kind.Menu() == part && kind.Icon() != "" {
			label := cmp.Or(kind.Collection().Label, kind.Label().Format)
			entries = append(entries, menuEntry{sectionOf(kind.ID()), described(ctx, label), kind.Icon()})
		}
	}
	return append(entries, more...)
}

func administrationMenu(ctx context.Context) menuGroup {
	return menuGroup{label: t(ctx, "Administration"), folds: true, entries: kindEntries(ctx, model.AdminMenu,
		menuEntry{"/hosting", t(ctx, "Hosting"), "M3 3.5h14v5.5H3zM3 11h14v5.5H3zM6 6.3h.01M6 13.8h.01"},
		menuEntry{"/users", t(ctx, "Users"), "M10 3a3.2 3.2 0 100 6.4A3.2 3.2 0 0010 3zM4 17c0-3 2.5-5 6-5s6 2 6 5"},
		menuEntry{"/backups", t(ctx, "Backups"), "M2.5 4h15v4h-15zM4 8v8.5h12V8M8 11.5h4"},
		menuEntry{"/audit", t(ctx, "Audit log"), "M10 3a7 7 0 100 14 7 7 0 000-14zM10 6v4l2.5 2"},
	)}
}

func menu(ctx context.Context) []menuGroup {
	groups := []menuGroup{
		{entries: []menuEntry{
			{"/", t(ctx, "Overview"), "M3 9l7-6 7 6v8h-5v-5H8v5H3z"},
			{"/releases", t(ctx, "Releases"), "M10 3l7 3.5-7 3.5-7-3.5zM3 10l7 3.5 7-3.5M3 13.5l7 3.5 7-3.5"},
			{ReadersURL, t(ctx, "Readers"), "M3 17h14M5.5 14v-4M10 14V4M14.5 14V7.5"},
		}},
		{label: t(ctx, "Content"), entries: kindEntries(ctx, model.ContentMenu,
			menuEntry{"/translations", t(ctx, "Translations"), "M3 7h13l-3-3M17 13H4l3 3"},
		)},
		{label: t(ctx, "About the company"), folds: true, entries: kindEntries(ctx, model.CompanyMenu)},
		{label: t(ctx, "Site"), folds: true, entries: kindEntries(ctx, model.SiteMenu,
			menuEntry{"/transfer", t(ctx, "Import and export"), "M10 3v9M6.5 8.5L10 12l3.5-3.5M3.5 13v4h13v-4"},
			menuEntry{MoveURL, t(ctx, "Moving in"), "M11 3.5h5.5v13H11M3 10h9M9 6.5l3.5 3.5L9 13.5"},
			menuEntry{"/bin", t(ctx, "Bin"), "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.7 11.5h7.6l.7-11.5"},
		)},
	}
	if may(ctx, model.Publisher) {
		label := t(ctx, "Enquiries")
		if count := shell(ctx).Enquiries[model.EnquiryNew]; count > 0 {
			label = t(ctx, "Enquiries (%d)", count)
		}
		enquiries := menuEntry{EnquiriesURL, label, "M3 11l2.5-7h9l2.5 7v5H3zM3 11h4l1 2h4l1-2h4"}
		groups[0].entries = slices.Insert(groups[0].entries, 1, enquiries)
	}
	if kept := len(shell(ctx).Kept); kept > 0 {
		unsaved := menuEntry{"/unsaved", t(ctx, "Unsaved text (%d)", kept), "M4 16l1-4 8.5-8.5 3 3L8 15zM11.5 5.5l3 3"}
		groups[0].entries = append(groups[0].entries, unsaved)
	}
	if may(ctx, model.Admin) {
		site := &groups[len(groups)-1]
		const icon = "M10 3a7 7 0 100 14 7 7 0 000-14zM10 3v14M10 7h6M10 10h7M10 13h6"
		site.entries = slices.Insert(site.entries, 0, menuEntry{AppearanceURL, t(ctx, "Appearance"), icon})
		groups = append(groups, administrationMenu(ctx))
	}
	return groups
}
