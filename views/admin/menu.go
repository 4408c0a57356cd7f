package admin

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

type menuGroup struct {
	label   string
	entries []menuEntry
}

// menuEntry's icon is an SVG path on a 20 by 20 grid.
type menuEntry struct{ href, label, icon string }

func menu(ctx context.Context) []menuGroup {
	item := func(kind model.Kind, icon string) menuEntry {
		return menuEntry{ItemURL(kind.ID()), say(ctx, kind.Label()), icon}
	}
	groups := []menuGroup{{"", []menuEntry{
		{"/", t(ctx, "Overview"), "M3 9l7-6 7 6v8h-5v-5H8v5H3z"},
		{"/releases", t(ctx, "Releases"), "M10 3l7 3.5-7 3.5-7-3.5zM3 10l7 3.5 7-3.5M3 13.5l7 3.5 7-3.5"},
	}}, {t(ctx, "Content"), []menuEntry{
		{"/services", t(ctx, "Services"), "M10 2.5l6 2.5v5c0 3.5-2.5 6-6 7.5C6.5 16 4 13.5 4 10V5z"},
		{"/pages", t(ctx, "Pages"), "M5 2.5h7l3.5 3.5v11.5H5zM8 10h4.5M8 13.5h4.5"},
		item(model.KindCompany, "M4 17V3h8v14M12 8h4v9M2.5 17h15M7 6.5h2M7 10h2M7 13.5h2"),
		item(model.KindContact, "M3 4.5h14v11H3zM3 5.5l7 5.5 7-5.5"),
		item(model.KindGuidance, "M10 3a7 7 0 100 14 7 7 0 000-14zM12.8 7.2l-1.5 4.1-4.1 1.5 1.5-4.1z"),
		{"/images", t(ctx, "Images"), "M3 4h14v12H3zM3 13l4-4 4 4 2-2 4 4M13 7.5h.01"},
		{"/translations", t(ctx, "Translations"), "M3 7h13l-3-3M17 13H4l3 3"},
	}}, {t(ctx, "Site"), []menuEntry{
		item(model.KindNavigation, "M3 5h14M3 10h14M3 15h9"),
		item(model.KindWording, "M4 6.5V4h12v2.5M10 4v12M7.5 16h5"),
		item(model.KindRedirects, "M4 16v-4a4 4 0 014-4h8M12.5 4.5L16 8l-3.5 3.5"),
		{"/transfer", t(ctx, "Import and export"), "M10 3v9M6.5 8.5L10 12l3.5-3.5M3.5 13v4h13v-4"},
		{"/bin", t(ctx, "Bin"), "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.7 11.5h7.6l.7-11.5"},
	}}}
	if kept := len(shell(ctx).Kept); kept > 0 {
		groups[0].entries = append(groups[0].entries, menuEntry{"/unsaved", t(ctx, "Unsaved text (%d)", kept), "M4 16l1-4 8.5-8.5 3 3L8 15zM11.5 5.5l3 3"})
	}
	if may(ctx, model.Admin) {
		groups = append(groups, menuGroup{t(ctx, "Administration"), []menuEntry{
			item(model.KindSettings, "M3 6h14M3 14h14M7 3.5v5M13 11.5v5"),
			item(model.KindVersions, "M7 6l-4 4 4 4M13 6l4 4-4 4"),
			{"/hosting", t(ctx, "Hosting"), "M3 3.5h14v5.5H3zM3 11h14v5.5H3zM6 6.3h.01M6 13.8h.01"},
			{"/users", t(ctx, "Users"), "M10 3a3.2 3.2 0 100 6.4A3.2 3.2 0 0010 3zM4 17c0-3 2.5-5 6-5s6 2 6 5"},
			{"/backups", t(ctx, "Backups"), "M2.5 4h15v4h-15zM4 8v8.5h12V8M8 11.5h4"},
			{"/audit", t(ctx, "Audit log"), "M10 3a7 7 0 100 14 7 7 0 000-14zM10 6v4l2.5 2"},
		}})
	}
	return groups
}
