// Package library turns an upload into an image or a file, which it recognises by content. It does no I/O.
package library

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
)

// Prepared is an item of the library, with the bytes that it needs stored, by hash.
type Prepared struct {
	Item  model.Item
	Bytes map[string][]byte
}

// New makes an image or a file of an upload, under a name that is free among the drafts.
func New(name string, data []byte, drafts model.Snapshot) (Prepared, error) {
	if isPicture(name, data) {
		it := model.NewItem(model.NewItemID(model.KindImage))
		it.Values["name"] = drafts.FreeHandle(model.KindImage, strings.TrimSuffix(name, path.Ext(name)))
		return Replace(it, data)
	}
	prepared, err := fill(model.NewItem(model.NewItemID(model.KindFile)), name, data)
	if err != nil {
		return prepared, err
	}
	stem, ending, err := publicName(name, prepared.Item.MediaType())
	prepared.Item.Values["name"] = drafts.FreeName(model.KindFile, stem, ending)
	return prepared, err
}

// Replace gives a copy of an image or a file new content. Its name, and so its address, stays.
func Replace(it model.Item, data []byte) (Prepared, error) {
	it = it.Clone()
	if it.Kind() == model.KindImage {
		return replaceImage(it, data)
	}
	return replaceFile(it, data)
}

func replaceImage(it model.Item, data []byte) (Prepared, error) {
	if picture.Animation(data) != "" {
		return Prepared{Item: it}, model.Say("This is an animation, and as an image it would stand still. Add it to the library as a new file.")
	}
	processed, err := picture.Process(data)
	it.SetImageFiles(processed.Type, processed.Files)
	it.SetPale(processed.Pale)
	return Prepared{it, processed.Bytes}, err
}

func replaceFile(it model.Item, data []byte) (Prepared, error) {
	prepared, err := fill(it, it.Handle(), data)
	if isPicture("", data) || err == nil && !model.HasEndingFor(it.Handle(), prepared.Item.MediaType()) {
		err = model.Say("This is another type of file than %s, so it cannot take its place. Add it as a new file.", it.Handle())
	}
	return prepared, err
}

func fill(it model.Item, name string, data []byte) (Prepared, error) {
	mediaType, err := Recognise(name, data)
	hash := picture.Hash(data)
	it.SetFile(mediaType, hash, len(data))
	return Prepared{it, map[string][]byte{hash: data}}, err
}

// isPicture also goes by the name, so that a picture that cannot be read is refused as one.
func isPicture(name string, data []byte) bool {
	detected := mimetype.Detect(data)
	switch {
	case detected.Is("image/gif"), picture.Animation(data) != "":
		return false
	case isText(detected) && model.HasEndingFor(name, model.PlainText):
		return false
	case strings.HasPrefix(detected.String(), "image/"):
		return true
	}
	namedAsOne := slices.Contains([]string{".jpg", ".jpeg", ".png", ".webp", ".svg"}, strings.ToLower(path.Ext(name)))
	return namedAsOne && (isText(detected) || len(model.Endings(detected.String())) == 0)
}

func isText(detected *mimetype.MIME) bool {
	for ; detected != nil; detected = detected.Parent() {
		if detected.Is("text/plain") {
			return true
		}
	}
	return false
}

// Recognise returns the media type that a file is published with.
// Its name only chooses among those that its content allows.
func Recognise(name string, data []byte) (string, error) {
	switch {
	case len(data) == 0:
		return "", model.Say("This file is empty. Check that it was saved whole.")
	case len(data) > model.MaxFileBytes:
		return "", model.Say("This file is over the limit of %d MB. Make it smaller, or link to it on another site.", model.MaxFileBytes>>20)
	}
	if mediaType := picture.Animation(data); mediaType != "" {
		return mediaType, nil
	}
	detected := mimetype.Detect(data)
	if isText(detected) && !detected.Is("text/rtf") {
		return textType(data)
	}
	// An office document is an archive inside, and may be published as one.
	var allowed []string
	// Such as HEIC, which is an MP4 inside.
	isStill := strings.HasPrefix(detected.String(), "image/") && !detected.Is("image/gif")
	for each := detected; each != nil; each = each.Parent() {
		if len(model.Endings(each.String())) > 0 && !isStill {
			allowed = append(allowed, each.String())
		}
	}
	if len(allowed) == 0 {
		return "", model.Say("The library does not take this type of file (%s). It takes pictures, PDF, text, PGP keys exported with --armor, archives, office documents, GIF, MP4, WebM and fonts. Put anything else into a .zip archive.", detected.String())
	}
	named := slices.IndexFunc(allowed, func(mediaType string) bool { return model.HasEndingFor(name, mediaType) })
	return allowed[max(named, 0)], nil
}

func textType(data []byte) (string, error) {
	text := bytes.TrimLeft(data, "\ufeff \t\r\n")
	switch {
	case bytes.Contains(data, []byte("-----BEGIN PGP PRIVATE KEY BLOCK-----")):
		return "", model.Say("This holds a private PGP key, which must never be published. Export the public one with `gpg --armor --export`.")
	case bytes.HasPrefix(text, []byte("-----BEGIN PGP PUBLIC KEY BLOCK-----")):
		return model.PGPKey, nil
	case utf8.Valid(data):
		return model.PlainText, nil
	}
	return model.OtherText, nil
}

// publicName keeps an upload's name where it can be an address, and gives it an ending that fits its content.
func publicName(name, mediaType string) (stem, ending string, err error) {
	ending = strings.ToLower(path.Ext(name))
	stem = name[:len(name)-len(path.Ext(name))]
	switch isText := model.HasEndingFor(".txt", mediaType); {
	case model.HasEndingFor(name, mediaType):
	case isText && model.KnownEnding(name):
		return "", "", model.Say("This is named %s, but it holds only text. It may be a web page that was saved in its place. Check the file.", ending)
	case isText:
		stem, ending = name, model.Endings(mediaType)[0]
	default:
		ending = model.Endings(mediaType)[0]
	}
	const longestStem = model.MaxSlugLength - 20
	if len(stem) > longestStem || !model.KindFile.CheckHandle(stem+ending).IsZero() {
		stem = model.Slugify(stem)
		stem = strings.TrimSuffix(stem[:min(len(stem), longestStem)], "-")
	}
	return cmp.Or(stem, string(model.KindFile)), ending, nil
}
