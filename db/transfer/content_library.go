package transfer

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"maps"

	"github.com/imprint-cms/imprint/db/library"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// bytes reads the content of an image or a file. One that the site already has may come without.
func (im *importer) bytes(it model.Item, node *jsontree.Node) error {
	given := cmp.Or(node.Child(imageDataKey), node.Child(imageFileKey))
	if given == nil {
		if _, exists := im.drafts[it.ID]; !exists {
			return node.At(model.Say("This is new, so it needs \"data\": its file in base64."))
		}
		return nil
	}
	if node.Child(imageDataKey) != nil && node.Child(imageFileKey) != nil {
		return node.At(model.Say("This has both \"data\" and \"file\". Keep one."))
	}
	data, err := im.givenBytes(given)
	switch {
	case err != nil || picture.Hash(data) == it.StoredHash():
		return err
	case it.Kind() == model.KindImage:
		return im.picture(it, given, data)
	}
	return im.file(it, given, data)
}

func (im *importer) file(it model.Item, given *jsontree.Node, data []byte) error {
	mediaType, err := library.Recognise(it.Handle(), data)
	if err != nil {
		return given.At(model.MessageOf(err))
	}
	hash := picture.Hash(data)
	it.SetFile(mediaType, hash, len(data))
	if im.enclosed == nil {
		im.files[hash] = data
		return nil
	}
	if im.enclosed.setAside[hash] == nil {
		im.enclosed.setAside[hash], err = im.enclosed.spool.Add(bytes.NewReader(data))
	}
	im.spooled[hash] = im.enclosed.setAside[hash]
	return err
}

func (im *importer) picture(it model.Item, given *jsontree.Node, data []byte) error {
	prepared, err := im.enclosed.prepare(data)
	if refusal, found := errors.AsType[model.Message](err); found {
		return given.At(refusal)
	} else if err != nil {
		return err
	}
	if prepared.Files[len(prepared.Files)-1] != model.ReadImage(it).Largest() {
		if picture.Animation(data) != "" {
			im.note(model.Say("%s is an animation, and as an image it stands still. To keep it moving, put it under files.", it.Handle()))
		}
		it.SetImageFiles(prepared.Type, prepared.Files)
		it.SetPale(prepared.Pale)
		maps.Copy(im.files, prepared.Bytes)
		maps.Copy(im.spooled, prepared.spooled)
	}
	return nil
}

func (im *importer) givenBytes(given *jsontree.Node) ([]byte, error) {
	if err := given.Want(jsontree.String); err != nil {
		return nil, err
	}
	if given.Key == imageFileKey {
		if im.enclosed == nil || im.enclosed.folder == nil {
			return nil, given.At(model.Say("This names a file beside the content file. Import the whole .zip archive."))
		}
		data, err := readUpTo(im.enclosed.folder, given.Text, model.MaxFileBytes)
		if err != nil {
			return nil, given.At(model.Say("The archive lacks this file, or it is damaged. Check its name, or export the archive again."))
		}
		return data, nil
	}
	if im.enclosed != nil && im.enclosed.setAside[given.Text] != nil {
		return io.ReadAll(io.NewSectionReader(im.enclosed.setAside[given.Text], 0, model.MaxFileBytes+1))
	}
	data, err := base64.StdEncoding.DecodeString(given.Text)
	if err != nil {
		return nil, given.At(model.Say("This is not base64. Give the file in standard base64, with nothing in front."))
	}
	return data, nil
}

// preparedPicture has its files' bytes either in memory or spooled.
type preparedPicture struct {
	picture.Picture
	spooled map[string]*io.SectionReader
}

// prepare processes a picture. Without enclosures, the result stays in memory.
func (e *enclosures) prepare(data []byte) (preparedPicture, error) {
	hash := picture.Hash(data)
	if e != nil && e.prepared[hash].spooled != nil {
		return e.prepared[hash], nil
	}
	processed, err := picture.Process(data)
	if err != nil || e == nil {
		return preparedPicture{Picture: processed}, err
	}
	prepared := preparedPicture{
		picture.Picture{Type: processed.Type, Files: processed.Files, Pale: processed.Pale},
		map[string]*io.SectionReader{},
	}
	for name, file := range processed.Bytes {
		prepared.spooled[name], err = e.spool.Add(bytes.NewReader(file))
		if err != nil {
			return prepared, err
		}
	}
	e.prepared[hash] = prepared
	return prepared, nil
}

// readFormerNames leaves an item's earlier names alone if the file has none.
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
