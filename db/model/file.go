package model

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// KindFile is anything in the library that is published as it was uploaded.
const KindFile Kind = "file"

// FilePrefix and a file's name make its address.
const FilePrefix = "/files/"

var _ = declare(declaration{
	kind: KindFile, place: 160, label: "File",
	fields: []Field{
		{
			Key: "name", Label: "File name", Type: FileName, Required: true,
			Help: "The last part of its address. If you change it, the old address redirects while it is in use.",
		},
		{
			Key: "title", Label: "Title", Localised: true, eachAlone: true,
			Help: "Names it in a file or video block, and as a service's sample report.",
		},
		{
			Key: "always", Label: "Publish it even if nothing here uses it", Type: Bool, Default: byDefault("false"),
			Help: "For a file that other sites link to. Otherwise it is public only while it is used.",
		},
		formerNamesField,
		mediaTypeField,
		{Key: "hash", Label: "Checksum", Managed: true},
		{Key: "size", Label: "Size", Managed: true},
	},
	check: checkFile,
	many:  &Collection{Plural: "files", HandleKey: "name", TitleKey: "name", Prefix: FilePrefix, Label: "Library"},
})

// File is a file in the library. The store keeps its bytes by their hash.
type File struct {
	Item       ItemID
	Name       string
	Title      Text
	Always     bool
	Type, Hash string
	Size       int
}

// ReadFile reads an item of KindFile.
func ReadFile(it Item) File {
	return File{
		Item: it.ID, Name: it.Handle(), Title: it.text("title"), Always: it.flag("always"),
		Type: it.MediaType(), Hash: it.Get("hash"), Size: it.number("size"),
	}
}

// Path is the file's address on the site.
func (f File) Path() string { return FilePrefix + f.Name }

// Format is the ending of its name, as in "PDF".
func (f File) Format() string { return strings.ToUpper(strings.TrimPrefix(path.Ext(f.Name), ".")) }

// Embeds reports whether a body can show the file, and not only link to it.
func (f File) Embeds() bool {
	return strings.HasPrefix(f.Type, "image/") || strings.HasPrefix(f.Type, "video/")
}

// SetFile gives an item of KindFile its bytes.
func (it Item) SetFile(mediaType, hash string, size int) {
	it.Values[mediaTypeField.Key] = mediaType
	it.Values["hash"] = hash
	it.Values["size"] = strconv.Itoa(size)
}

// checkFile holds a name to its content, since a plain host types a file by its ending.
func checkFile(it Item) Problems {
	file := ReadFile(it)
	if _, fix := parseFileName(file.Name); !fix.IsZero() || HasEndingFor(file.Name, file.Type) {
		return nil
	}
	endings := Endings(file.Type)
	if len(endings) == 0 {
		return Problems{it.Problem("", Say("This file has no content. Upload it again."))}
	}
	return Problems{it.Problem("name", Say("The ending of this name does not match what the file holds. End it with %s.", endings[0]))}
}

// HasEndingFor reports whether a file of a media type may be published under a name.
func HasEndingFor(name, mediaType string) bool {
	return slices.Contains(Endings(mediaType), strings.ToLower(path.Ext(name)))
}
