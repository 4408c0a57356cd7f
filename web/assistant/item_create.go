package assistant

import (
	"cmp"

	"github.com/imprint-cms/imprint/db/model"
)

var createTool = tool{
	name: "create_item", title: "Create an item", writes: true,
	description: "Drafts a new advisory, post, case study, page, service or person. Call describe_kind first. " +
		"It needs only a title, or a name; whatever else is missing or wrong is saved, and comes back under problems. Add its images and files first, with add_file.",
}

type createInput struct {
	Kind   string         `json:"kind" jsonschema:"advisory, post, case-study, page, service or person."`
	Fields map[string]any `json:"fields" jsonschema:"Its fields, as in {\"title\": {\"en\": \"…\", \"pl\": \"…\"}, \"date\": \"2030-06-30\"}."`
}

func (c *call) create(in createInput) (any, error) {
	kind, err := c.kindNamed(in.Kind)
	if err != nil {
		return nil, err
	}
	if !kind.Many() || kind.InLibrary() {
		return nil, advise("create_item makes no %s. %s", kind, howToGet(kind))
	}
	it, err := c.withFields(model.NewItem(model.NewItemID(kind)), in.Fields)
	if err != nil {
		return nil, err
	}
	many := kind.Collection()
	title := cmp.Or(it.Values[many.TitleKey], it.Values[many.TitleKey+".en"], it.Values[many.TitleKey+".pl"])
	if title == "" {
		return nil, advise("Nothing was created: fields needs %q.", many.TitleKey)
	}
	started := c.state.Drafts.Start(kind, title, model.English, c.Store.Now().In(c.state.Zone()))
	// An assistant that missed the answer sends the same again.
	if plain := model.Snapshot(nil).FreeHandle(kind, title); it.Handle() == "" && plain != started.Handle() {
		return nil, advise("Nothing was created: %s exists already. Change it with update_item, or give the new item an %q of its own.", model.Path(string(kind), plain), many.HandleKey)
	}
	for _, path := range []string{many.HandleKey, "date"} {
		it.Values[path] = cmp.Or(it.Values[path], started.Values[path])
	}
	return c.save(model.Created, it.Tidy(), nil)
}
