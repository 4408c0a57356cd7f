package model

import (
	"fmt"
	"strconv"
)

// ImagePrefix and an image's name make the address that Markdown refers to it by.
const ImagePrefix = "/images/"

// SVG is the one image type that can hold scripts, and so is allowed only as a logo.
const SVG = "image/svg+xml"

// KindImage is a picture in the library.
const KindImage Kind = "image"

var _ = declare(declaration{
	kind: KindImage, place: 150, label: "Image",
	icon:   "M3 4h14v12H3zM3 13l4-4 4 4 2-2 4 4M13 7.5h.01",
	fields: imageFields,
	many:   &Collection{Plural: "images", HandleKey: "name", TitleKey: "name", Prefix: ImagePrefix, Label: "Library"},
})

var imageFields = []Field{
	{
		Key: "name", Label: "Name", Type: Slug, Required: true,
		Help: "Pages refer to the image by this name. If you change it, they keep working.",
	},
	{
		Key: "alt", Label: "Alt text", Localised: true, eachAlone: true,
		Help: "What the image shows, for people who cannot see it. Only the languages of the pages that show it need one.",
	},
	{
		Key: "decorative", Label: "It is only decoration", Type: Bool, Default: byDefault("false"),
		Help: "It then needs no alt text, and screen readers pass over it.",
	},
	{
		Key: "background", Label: "As a logo, it needs", Type: Choice, Default: byDefault("auto"),
		Options: []Option{
			{"auto", "The background that its colours suggest"},
			{LightTheme, "A light background"},
			{DarkTheme, "A dark background"},
		},
	},
	{
		Key: "always", Label: "Publish it even if nothing here uses it", Type: Bool,
		Default: byDefault("false"), WhenFilled: true,
		Help: "It was public on the old site, and other sites may show it.",
	},
	{
		Key: "altLater", Label: "Publish it before it has alt text", Type: Bool,
		Default: byDefault("false"), WhenFilled: true,
		Help: "It came from the old site, so a missing description is only a warning.",
	},
	{Key: "pale", Label: "Drawn in pale colours", Type: Bool, Default: byDefault("false"), Managed: true},
	formerNamesField,
	mediaTypeField,
	{Key: "files", Label: "Image file", Type: List, Managed: true, Entry: []Field{
		{Key: "hash", Label: "Checksum"},
		{Key: "width", Label: "Width"},
		{Key: "height", Label: "Height"},
	}},
}

// Image is a picture in the library.
type Image struct {
	Item ItemID
	Name string
	// FormerNames still lead to it, unless another image has taken them.
	FormerNames []string
	Alt         Text
	Decorative  bool
	// Always is as for a File. AltLater lets it be published without a description.
	Always, AltLater bool
	// NeedsDark is set if it would vanish on a light background.
	NeedsDark bool
	// Type is the media type of all its files.
	Type string
	// Files are its sizes, smallest first. The last is the one that the others were made from.
	Files []ImageFile
}

// ImageFile is one size of an image. The store keeps its bytes by their SHA-256 hash.
type ImageFile struct {
	Hash          string
	Width, Height int
}

// Largest is the image at its full size.
func (img Image) Largest() ImageFile {
	if len(img.Files) == 0 {
		return ImageFile{}
	}
	return img.Files[len(img.Files)-1]
}

// AssetPrefix starts the address of whatever has its hash in its name, and so can be cached for good.
const AssetPrefix = "/assets/"

// Ending is that of the image's files, with its dot.
func (img Image) Ending() string {
	return map[string]string{"image/jpeg": ".jpg", "image/png": ".png", "image/webp": ".webp", SVG: ".svg"}[img.Type]
}

// Path is the address of one of the image's sizes.
func (img Image) Path(size ImageFile) string {
	const hashLength = 12
	name := Slugify(img.Name)
	return fmt.Sprintf("%s%s-%d.%.*s%s", AssetPrefix, name, size.Width, hashLength, size.Hash, img.Ending())
}

// ReadImage reads an item of KindImage.
func ReadImage(it Item) Image {
	return Image{
		Item: it.ID, Name: it.Get("name"), FormerNames: it.FormerNames(), Alt: it.text("alt"),
		Type: it.MediaType(), Decorative: it.flag("decorative"), Always: it.flag("always"),
		AltLater:  it.flag("altLater"),
		NeedsDark: it.Get("background") == DarkTheme || it.Get("background") != LightTheme && it.flag("pale"),
		Files: readList(it, "files", func(path string) ImageFile {
			return ImageFile{
				Hash: it.Get(path + ".hash"), Width: it.number(path + ".width"),
				Height: it.number(path + ".height"),
			}
		}),
	}
}

// SetImageFiles gives an item of KindImage its picture.
func (it Item) SetImageFiles(mediaType string, files []ImageFile) {
	var entries []string
	for _, file := range files {
		entry := "w" + strconv.Itoa(file.Width)
		entries = append(entries, entry)
		it.Values[Path("files", entry, "hash")] = file.Hash
		it.Values[Path("files", entry, "width")] = strconv.Itoa(file.Width)
		it.Values[Path("files", entry, "height")] = strconv.Itoa(file.Height)
	}
	it.Values[mediaTypeField.Key] = mediaType
	it.SetEntries("files", entries)
}

// SetPale records whether an image's picture is drawn in pale colours on nothing.
func (it Item) SetPale(pale bool) { it.Values["pale"] = strconv.FormatBool(pale) }
