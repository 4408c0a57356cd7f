package assistant

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

var translationsTool = tool{
	name: "list_translations", title: "List translations to do",
	description: "Lists the texts that are missing in one language, or stale: their source, in the other language, has changed since they were written. " +
		"They come grouped by item, 10 items at a time. Send an item's new texts in one update_item, as {field: text}, then call this again, without an offset, for the rest. " +
		"An article or a page that is in only one language is not listed.",
}

type translationsInput struct {
	Language string `json:"language,omitempty" jsonschema:"The language that needs the work: pl or en. Both, if left out."`
	Status   string `json:"status,omitempty" jsonschema:"Only missing, or only stale."`
	Offset   int    `json:"offset,omitempty" jsonschema:"The nextOffset of the previous answer, to pass over items that you are leaving as they are."`
}

type itemToTranslate struct {
	Key     string            `json:"key"`
	Version model.RevisionID  `json:"version"`
	Texts   []textToTranslate `json:"texts"`
}

type textToTranslate struct {
	Field      string            `json:"field"`
	Label      string            `json:"label"`
	Status     model.Translation `json:"status"`
	IsMarkdown bool              `json:"isMarkdown,omitzero"`
	Source     string            `json:"sourceNow"`
	// SourceBefore is what a stale text was translated from.
	SourceBefore string `json:"sourceBefore,omitempty"`
	Text         string `json:"staleText,omitempty"`
}

func (in translationsInput) wanted() (langs []model.Lang, statuses []model.Translation, err error) {
	langs, statuses = model.Languages(), []model.Translation{model.Missing, model.Stale}
	if status := model.Translation(in.Status); slices.Contains(statuses, status) {
		statuses = []model.Translation{status}
	} else if status != "" {
		return nil, nil, advise("There is no status %q. Use missing or stale, or leave it out.", in.Status)
	}
	if in.Language == "" {
		return langs, statuses, nil
	}
	lang, err := languageNamed(in.Language)
	return []model.Lang{lang}, statuses, err
}

func (c *call) listTranslations(in translationsInput) (any, error) {
	langs, statuses, err := in.wanted()
	if err != nil {
		return nil, err
	}
	items, page := pageOf(c.toTranslate(langs, statuses), in.Offset, 10)
	return struct {
		paging
		Items []itemToTranslate `json:"items"`
	}{page, items}, nil
}

func (c *call) toTranslate(langs []model.Lang, statuses []model.Translation) []itemToTranslate {
	var items []itemToTranslate
	for _, it := range c.state.Drafts.ItemsOf(c.kinds()...) {
		item := itemToTranslate{Key: c.keys[it.ID], Version: c.state.Head(it.ID)}
		for slot := range it.Slots() {
			if status := it.Translation(slot); slices.Contains(statuses, status) && slices.Contains(langs, slot.Lang) {
				item.Texts = append(item.Texts, textToTranslate{
					Field:        slot.Path,
					Label:        slot.Label().Error(),
					Status:       status,
					IsMarkdown:   slot.Field.Type == model.Markdown,
					Source:       it.Value(slot.In(slot.Lang.Other())),
					SourceBefore: it.Stale[slot.Path],
					Text:         it.Value(slot),
				})
			}
		}
		if len(item.Texts) > 0 {
			items = append(items, item)
		}
	}
	return items
}
