package transfer

import (
	"encoding/base64"
	"errors"
	"maps"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// picture reads an image's data. An image that the site already has may come without.
func (im *importer) picture(it model.Item, node *jsontree.Node) error {
	encoded := node.Child(imageDataKey)
	if encoded == nil {
		if _, exists := im.drafts[it.ID]; !exists {
			return node.At(model.Say("This image is new, so it needs \"data\": its file in base64."))
		}
		return nil
	}
	if err := encoded.Want(jsontree.String); err != nil {
		return err
	}
	data, err := base64.StdEncoding.DecodeString(encoded.Text)
	if err != nil {
		return encoded.At(model.Say("This is not base64. Give the image's file in standard base64, with nothing in front."))
	}
	if picture.Hash(data) == model.ReadImage(it).Largest().Hash {
		return nil
	}
	processed, err := picture.Process(data)
	if refusal, found := errors.AsType[model.Message](err); found {
		return encoded.At(refusal)
	} else if err != nil {
		return err
	}
	if processed.Files[len(processed.Files)-1] != model.ReadImage(it).Largest() {
		it.SetImageFiles(processed.Type, processed.Files)
		maps.Copy(im.files, processed.Bytes)
	}
	return nil
}

// readFormerNames leaves an image's earlier names alone if the file has none.
func readFormerNames(it model.Item, node *jsontree.Node) error {
	array := node.Child(formerNamesKey)
	if array == nil {
		return nil
	}
	if err := wantEntries(array); err != nil {
		return err
	}
	var names []string
	for _, name := range array.Children {
		if err := name.Want(jsontree.String); err != nil {
			return err
		}
		if name.Text != model.Slugify(name.Text) {
			return name.At(model.Say("Use lower-case letters, digits and hyphens, such as web-pentest."))
		}
		names = append(names, name.Text)
	}
	it.SetFormerNames(names)
	return nil
}
