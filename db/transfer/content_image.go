package transfer

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"maps"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// picture reads an image's file. An image that the site already has may come without.
func (im *importer) picture(it model.Item, node *jsontree.Node) error {
	given := cmp.Or(node.Child(imageDataKey), node.Child(imageFileKey))
	if given == nil {
		if _, exists := im.drafts[it.ID]; !exists {
			return node.At(model.Say("This image is new, so it needs \"data\": its file in base64."))
		}
		return nil
	}
	if node.Child(imageDataKey) != nil && node.Child(imageFileKey) != nil {
		return node.At(model.Say("This image has both \"data\" and \"file\". Keep one."))
	}
	data, err := im.pictureBytes(given)
	if err != nil || picture.Hash(data) == model.ReadImage(it).Largest().Hash {
		return err
	}
	prepared, err := im.attached.prepare(data)
	if refusal, found := errors.AsType[model.Message](err); found {
		return given.At(refusal)
	} else if err != nil {
		return err
	}
	if prepared.Files[len(prepared.Files)-1] != model.ReadImage(it).Largest() {
		it.SetImageFiles(prepared.Type, prepared.Files)
		maps.Copy(im.files, prepared.Bytes)
		maps.Copy(im.spooled, prepared.spooled)
	}
	return nil
}

func (im *importer) pictureBytes(given *jsontree.Node) ([]byte, error) {
	if err := given.Want(jsontree.String); err != nil {
		return nil, err
	}
	if given.Key == imageFileKey {
		if im.attached == nil || im.attached.folder == nil {
			return nil, given.At(model.Say("This names a file beside the content file. Import the whole .zip archive."))
		}
		data, err := readUpTo(im.attached.folder, given.Text, model.MaxImageBytes)
		if err != nil {
			return nil, given.At(model.Say("The archive lacks this file, or it is damaged. Check its name, or export the archive again."))
		}
		return data, nil
	}
	if im.attached != nil && im.attached.setAside[given.Text] != nil {
		return io.ReadAll(io.NewSectionReader(im.attached.setAside[given.Text], 0, model.MaxImageBytes+1))
	}
	data, err := base64.StdEncoding.DecodeString(given.Text)
	if err != nil {
		return nil, given.At(model.Say("This is not base64. Give the image's file in standard base64, with nothing in front."))
	}
	return data, nil
}

// preparedPicture has its files' bytes either in memory or spooled.
type preparedPicture struct {
	picture.Picture
	spooled map[string]*io.SectionReader
}

// prepare processes a picture. Without attachments, the result stays in memory.
func (a *attachments) prepare(data []byte) (preparedPicture, error) {
	hash := picture.Hash(data)
	if a != nil && a.prepared[hash].spooled != nil {
		return a.prepared[hash], nil
	}
	processed, err := picture.Process(data)
	if err != nil || a == nil {
		return preparedPicture{Picture: processed}, err
	}
	prepared := preparedPicture{picture.Picture{Type: processed.Type, Files: processed.Files}, map[string]*io.SectionReader{}}
	for name, file := range processed.Bytes {
		if prepared.spooled[name], err = a.spool.add(bytes.NewReader(file)); err != nil {
			return prepared, err
		}
	}
	a.prepared[hash] = prepared
	return prepared, nil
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
		if fix := it.Kind().CheckHandle(name.Text); !fix.IsZero() {
			return name.At(fix)
		}
		names = append(names, name.Text)
	}
	it.SetFormerNames(names)
	return nil
}
