// Package api holds each API version's documents and their description. The JSON, the OpenAPI
// file and the developers page are all made from it. It does no I/O.
package api

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
)

// Paths that are the same for every version.
const (
	AliasPath    = "/api"
	VersionsPath = "/api/versions.json"
	OpenAPIPath  = "/openapi.json"

	LLMsPath         = "/llms.txt"
	LLMsFullPath     = "/llms-full.txt"
	InstructionsPath = "/agent-instructions.md"
	SitemapPath      = "/sitemap.xml"
	RobotsPath       = "/robots.txt"

	// MirrorName, after a page's path, gives its Markdown mirror.
	MirrorName = "index.md"
)

// The licence of the content.
const (
	Licence    = "CC-BY-4.0"
	LicenceURL = "https://creativecommons.org/licenses/by/4.0/"
)

// WindowSeconds is the length of the fair-use window.
const WindowSeconds = 3600

// API is what the documents are made from.
type API struct {
	Site *model.Site
	// Ledger is already advanced to this release.
	Ledger  ledger.Ledger
	BaseURL string
}

// Version is the API as one of its versions presents it.
type Version struct {
	API
	Name string
	release.VersionPromise
}

// Versions lists every version ever published, oldest first.
func (a API) Versions() []Version {
	var versions []Version
	for _, name := range model.APIVersions() {
		if promise, published := a.Ledger.Versions[name]; published {
			versions = append(versions, Version{API: a, Name: name, VersionPromise: promise})
		}
	}
	return versions
}

// Current is the version that the alias follows. A draft with problems may have none, and gets the first.
func (a API) Current() Version {
	versions := a.Versions()
	for _, v := range versions {
		if v.Status == release.Current {
			return v
		}
	}
	return versions[0]
}

// DocumentationURL is the developers page.
func (a API) DocumentationURL() string {
	return a.BaseURL + a.Site.Page(model.DevelopersPage).Path[model.English]
}

// BasePath is where the version's documents are, without a final slash.
func (v Version) BasePath() string { return AliasPath + "/" + v.Name }

// URL is the absolute address of one of the version's documents, such as "/services.json".
func (v Version) URL(file string) string { return v.BaseURL + v.BasePath() + file }

// Semantic is the version's number, as in 1.0.0.
func (v Version) Semantic() string {
	return fmt.Sprintf("%s.%d.0", strings.TrimPrefix(v.Name, "v"), v.Minor)
}

// v2 differs from v1 in three ways: all prose is localised, the company has its registry court,
// and service ids are open strings.
func (v Version) isV1() bool { return v.Name == model.V1 }

// File is one document of a version.
type File struct {
	// Path follows the version's base path.
	Path string
	// Notice is set on the document of a retired service.
	Notice release.Notice
	// Body makes the document, for a release made at a time. Only the discovery document shows that time.
	Body func(at time.Time) []byte
}

// Files lists the version's documents.
func (v Version) Files() []File {
	files := []File{timeless(OpenAPIPath, func() any { return v.openAPI() })}
	for _, op := range v.operations() {
		switch op.path {
		case ServiceFile(serviceParameter):
		case IndexFile:
			body := func(at time.Time) []byte { return Encode(op.document(v, at)) }
			files = append(files, File{Path: op.path, Body: body})
		case EvidenceFile: // It nests deeply, and indentation would be half of it.
			body := func(at time.Time) []byte { return encode(op.document(v, at), jsontext.Multiline(false)) }
			files = append(files, File{Path: op.path, Body: body})
		default:
			files = append(files, timeless(op.path, func() any { return op.document(v, time.Time{}) }))
		}
	}
	for id, served := range v.Ledger.Services {
		file := timeless(ServiceFile(id), func() any { return v.service(served.Document) })
		file.Notice = served.Notice
		files = append(files, file)
	}
	return files
}

// timeless encodes its document once: the alias asks for it again, and the page index can be megabytes.
func timeless(path string, document func() any) File {
	body := sync.OnceValue(func() []byte { return Encode(document()) })
	return File{Path: path, Body: func(time.Time) []byte { return body() }}
}

// Encode writes a document the way that all of the API's are written.
func Encode(document any) []byte { return encode(document, jsontext.WithIndent("  ")) }

// encode writes what encoding/json would, short of escaping HTML, and indents in the same pass.
func encode(document any, layout jsontext.Options) []byte {
	out, err := json.Marshal(document, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), layout)
	if err != nil {
		panic(fmt.Sprintf("api: %T is not plain data: %v", document, err))
	}
	return append(out, '\n')
}

// orEmpty keeps a required array from being null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// each converts a list, into one that is never null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}
