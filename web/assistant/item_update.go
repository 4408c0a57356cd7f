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
	it, err = c.withFields(it, in.Fields)
	if err != nil {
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
	some := strings.Join(paths[:min(len(paths), shown)], ", ")
	err := advise("Nothing was changed: %s has no text at %q. Its texts include: %s.", it.Key(), path, some)
	return model.Slot{}, err
}
