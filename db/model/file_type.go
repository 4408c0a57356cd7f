package model

import "strings"

// The media types of the files that are text. No other text is ever named as what it is, so none can run.
const (
	PlainText = "text/plain; charset=utf-8"
	// OtherText is in an encoding that is left to its reader.
	OtherText = "text/plain"
	PGPKey    = "application/pgp-keys"
)

// textEndings has none that a host would serve as a page, a script or a stylesheet.
const textEndings = ".txt .asc .sig .pub .pem .md .csv .log .json .yaml .yml .toml .ini .conf .diff .patch .sha256 " +
	".c .cpp .h .cs .go .java .py .rb .rs .sh .ps1 .sql .sol .nse .yar .yara .rules"

const office = "application/vnd.openxmlformats-officedocument."

var fileEndings = map[string]string{
	PlainText: textEndings, OtherText: textEndings, PGPKey: ".asc .txt .pub .key .gpg .pgp",
	"application/pdf": ".pdf",

	"application/zip": ".zip", "application/gzip": ".gz .tgz", "application/x-tar": ".tar",
	"application/x-7z-compressed": ".7z",
	"application/x-bzip2":         ".bz2", "application/x-xz": ".xz", "application/zstd": ".zst",
	"application/vnd.rar": ".rar",

	office + "wordprocessingml.document": ".docx", office + "spreadsheetml.sheet": ".xlsx",
	office + "presentationml.presentation":    ".pptx",
	"application/vnd.oasis.opendocument.text": ".odt", "application/vnd.oasis.opendocument.spreadsheet": ".ods",
	"application/vnd.oasis.opendocument.presentation": ".odp",
	"application/msword":                              ".doc", "application/vnd.ms-excel": ".xls",
	"application/vnd.ms-powerpoint": ".ppt", "text/rtf": ".rtf",

	// A PNG or a WebP is a file only if it moves.
	"image/gif": ".gif", "image/png": ".png", "image/webp": ".webp", "video/mp4": ".mp4 .m4v", "video/webm": ".webm",
	"font/woff2": ".woff2", "font/woff": ".woff", "font/ttf": ".ttf .otf", "font/otf": ".otf",
}

// Endings lists those that a file of a media type may have, the usual one first.
// A type that the library refuses has none.
func Endings(mediaType string) []string { return strings.Fields(fileEndings[mediaType]) }

// KnownEnding reports whether a name ends like any file that the library takes.
func KnownEnding(name string) bool {
	for mediaType := range fileEndings {
		if HasEndingFor(name, mediaType) {
			return true
		}
	}
	return false
}
