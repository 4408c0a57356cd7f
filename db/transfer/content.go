package transfer

import (
	"slices"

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

// contentKinds lists the kinds that travel in the file. Those that hold references come after
// those that they point at.
func contentKinds() []model.Kind {
	return slices.DeleteFunc(model.Kinds(), func(kind model.Kind) bool { return kind == model.KindVersions })
}

// contentKey is a kind's key at the top level of the file.
func contentKey(kind model.Kind) string {
	if kind.Many() {
		return string(kind) + "s"
	}
	return string(kind)
}

// handleKey is the key that holds the handle of a service, page or image.
func handleKey(kind model.Kind) string {
	if kind == model.KindImage {
		return "name"
	}
	return "id"
}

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

// isBareList reports whether a kind is a single list, which the file holds with no object around it.
func isBareList(kind model.Kind) bool { return kind == model.KindRedirects }

// isListPerLanguage reports whether the file holds a list as {"en": […], "pl": […]}.
func isListPerLanguage(list *model.Field) bool {
	return list.Entry[0].Key == "" && list.Entry[0].Localised
}

// keyOf is the path of a slot within the object for its item or list entry.
func keyOf(slot model.Slot) string {
	if slot.Field.Key == "" {
		return string(slot.Lang)
	}
	return model.Path(slot.Field.Key, string(slot.Lang))
}
