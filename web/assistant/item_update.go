package assistant

import (
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

var updateTool = tool{
	name: "update_item", title: "Change an item's fields", writes: true,
	description: "Changes the fields that you name, and leaves the rest as they are. It refuses if someone has saved the item since your version. " +
		"To add to a list or remove from it, send all its entries. What you leave out of an entry that was there stays, and \"\" or [] empties a field. Changing a text in one language makes the other stale, unless you change both, or were updating a stale or missing one. " +
		"The answer has the new version, and the problems that remain.",
}

type updateInput struct {
	keyInput
	Version model.RevisionID `json:"version" jsonschema:"The item's version, from read_item, list_translations or your last change to it."`
	Fields  map[string]any   `json:"fields,omitempty" jsonschema:"Either as read_item shows them, as in {\"summary\": {\"pl\": \"…\"}}, or by the paths that list_translations and problems give, as in {\"summary.pl\": \"…\"}."`
	confirmation
}

type confirmation struct {
	StillCorrect []string `json:"stillCorrect,omitempty" jsonschema:"Paths of texts that need no change, such as summary.en when a typo is fixed in summary.pl. They are not stale afterwards."`
}

func (c *call) update(in updateInput) (any, error) {
	it, err := c.itemAt(in.Key, in.Version)
	if err != nil {
		return nil, err
	}
	if len(in.Fields)+len(in.StillCorrect) == 0 {
		return nil, advise("Nothing was changed: give fields, or stillCorrect.")
	}
	if it, err = c.withFields(it, in.Fields); err != nil {
		return nil, err
	}
	return c.saveConfirming(it, in.StillCorrect)
}

func (c *call) saveConfirming(it model.Item, stillCorrect []string) (any, error) {
	for _, path := range stillCorrect {
		if _, err := textSlot(it, path); err != nil {
			return nil, err
		}
		delete(it.Stale, path)
	}
	return c.save(model.Edited, it, nil)
}

var replaceTool = tool{
	name: "replace_passage", title: "Replace one passage", writes: true,
	description: "Replaces one passage of a long text, such as a body, so that you need not send it all. The passage must be there exactly once. " +
		"It refuses if someone has saved the item since your version. The other language becomes stale, unless stillCorrect names it. " +
		"To bring a stale text up to date in several places, send it whole with update_item instead.",
}

type replaceInput struct {
	keyInput
	Version model.RevisionID `json:"version" jsonschema:"The item's version, from read_item or your last change to it."`
	Field   string           `json:"field" jsonschema:"The text's path, with its language, such as body.en."`
	Old     string           `json:"old" jsonschema:"The passage exactly as read_item gives it, with its Markdown."`
	New     string           `json:"new" jsonschema:"What takes its place. Empty removes it."`
	confirmation
}

func (c *call) replace(in replaceInput) (any, error) {
	it, err := c.itemAt(in.Key, in.Version)
	if err != nil {
		return nil, err
	}
	slot, err := textSlot(it, in.Field)
	if err != nil {
		return nil, err
	}
	text := it.Value(slot)
	first := strings.Index(text, in.Old)
	switch {
	case in.Old == "":
		return nil, advise("Nothing was changed: old is empty. To add text, replace the sentence before it with that sentence and the new text, or send the whole field with update_item.")
	case first < 0:
		return nil, advise("Nothing was changed: %s does not have that passage. Copy it from read_item, with its Markdown and line breaks, and not from the preview.", in.Field)
	case first != strings.LastIndex(text, in.Old):
		return nil, advise("Nothing was changed: %s has that passage more than once. Give more of the words round the one that you mean.", in.Field)
	}
	changed := it.Clone()
	changed.Values[slot.Path] = strings.Replace(text, in.Old, in.New, 1)
	return c.saveConfirming(changed.AsEditOf(it), in.StillCorrect)
}

// textSlot finds one language of a text.
func textSlot(it model.Item, path string) (model.Slot, error) {
	var paths []string
	for slot := range it.Slots() {
		if !slot.Field.IsProse() {
			continue
		}
		if slot.Path == path {
			return slot, nil
		}
		paths = append(paths, slot.Path)
	}
	const shown = 40
	return model.Slot{}, advise("Nothing was changed: %s has no text at %q. Its texts include: %s.", it.Key(), path, strings.Join(paths[:min(len(paths), shown)], ", "))
}
