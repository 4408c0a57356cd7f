package transfer

import (
	"cmp"

	"github.com/imprint-cms/imprint/db/model"
)

// Keys and values of the content file that no field describes.
const (
	formatKey     = "format"
	contentFormat = "1"
	// exportedKey holds a bookmark of the drafts that the file was made from.
	exportedKey = "exported"
	// imageDataKey holds an image's largest file, in base64.
	imageDataKey = "data"
	// imageFileKey names that file in the archive, in its place.
	imageFileKey   = "file"
	formerNamesKey = "formerNames"
	// typedKey wraps what staff typed where a number or true or false belongs, so that a draft
	// with that mistake can travel while a plain wrong type is still refused.
	typedKey = "typed"
)

// contentKinds lists the kinds that travel in the file.
func contentKinds() []model.Kind {
	return model.KindsWhere(func(kind model.Kind) bool { return kind.ContentForm() != model.NotInFile })
}

// contentKey is a kind's key at the top level of the file.
func contentKey(kind model.Kind) string { return cmp.Or(kind.Collection().Plural, string(kind)) }

func handleKey(kind model.Kind) string { return kind.Collection().HandleKey }

// contentFields lists the fields that the file holds under their own keys, apart from the handle.
func contentFields(it model.Item) []*model.Field {
	var kept []*model.Field
	fields := it.Fields()
	for i := range fields {
		if isHandle := it.Kind().Many() && fields[i].Key == handleKey(it.Kind()); !isHandle && !fields[i].Managed {
			kept = append(kept, &fields[i])
		}
	}
	return kept
}

func isBareList(kind model.Kind) bool { return kind.ContentForm() == model.BareList }

// IsListPerLanguage reports whether the file holds a list as {"en": […], "pl": […]}.
func IsListPerLanguage(list *model.Field) bool {
	return list.Entry[0].Key == "" && list.Entry[0].Localised
}

// keyOf is the path of a slot within the object for its item or list entry.
func keyOf(slot model.Slot) string {
	if slot.Field.Key == "" {
		return cmp.Or(slot.Field.LongKey, string(slot.Lang))
	}
	return model.Path(slot.Field.Key, string(slot.Lang))
}
