package assistant

import (
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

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
