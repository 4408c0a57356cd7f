package assistant

import "github.com/imprint-cms/imprint/db/model"

var previewTool = tool{
	name: "preview_item", title: "Preview a page",
	description: "Gives the page that an item's draft would publish, as Markdown, with its blocks filled in. It is for checking: to edit, use the text from read_item.",
}

type previewInput struct {
	keyInput
	Language string `json:"language,omitempty" jsonschema:"en or pl. If left out, English, unless the page is only in Polish."`
}

func (c *call) preview(in previewInput) (any, error) {
	it, err := c.item(in.Key)
	if err != nil {
		return nil, err
	}
	renderer := c.draft.Showing(it.ID)
	page := renderer.Site().Page(it.ID)
	if page == nil {
		return nil, advise("%s has no page of its own. Call read_item for its fields, or preview a page that shows it, such as page.home.", in.Key)
	}
	lang := page.LangFor(model.English)
	if in.Language != "" {
		lang, err = languageNamed(in.Language)
		if err != nil {
			return nil, err
		}
	}
	if page.Path[lang] == "" {
		return nil, advise("%s is not written in %s. Preview it in %s, or give it a title in %[2]s.", in.Key, lang, lang.Other())
	}
	_, mirror := renderer.Page(page, lang)
	return string(mirror), nil
}
