package model

import (
	"slices"
	"testing"
)

// DeclareTalks adds a made-up kind until the test ends. The declaration is all that a kind needs.
func DeclareTalks(t *testing.T) Kind {
	talks := declare(declaration{
		kind: "talk", place: 95, label: "Talk",
		icon: "M10 3v14",
		fields: []Field{
			{Key: "id", Label: "Id", Managed: true},
			pageTitle,
			{Key: "abstract", Label: "Abstract", Type: Paragraph, Localised: true},
			{Key: "notes", Label: "Notes", Type: Markdown, Localised: true},
			{Key: "conference", Label: "Conference", fact: true},
			{Key: "minutes", Label: "Minutes", Type: Number, Max: 600, fact: true},
			{Key: "topics", Label: "Topics", Type: List, AddLabel: "Add a topic", Entry: []Field{{Localised: true}}, fact: true},
			pageSlug,
			embargoField,
			hiddenField,
		},
		many: &Collection{Plural: "talks", HandleKey: "id", TitleKey: "title", Limit: pageLimit, Label: "Talks", Prompt: "Title of a new talk", Add: "Add talk"},
		page: &pageRule{description: "abstract", body: "notes", slug: "slug", oneLanguage: true, list: &listRule{
			title: Both("Talks", "Wystąpienia"), slug: Both("talks", "wystapienia"), perPage: 20,
		}},
	})
	list := talks.kind.ListPage()
	t.Cleanup(func() {
		declared = slices.DeleteFunc(declared, func(kind Kind) bool { return kind == talks.kind })
		builtInOrder = slices.DeleteFunc(builtInOrder, func(id ItemID) bool { return id == list })
		delete(declarations, talks.kind)
		delete(builtIns, list)
	})
	return talks.kind
}
