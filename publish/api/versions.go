package api

import (
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

type versionList struct {
	Current           string         `json:"current"`
	AliasPath         string         `json:"aliasPath"`
	MinimumNoticeDays int            `json:"minimumNoticeDays"`
	Versions          []versionEntry `json:"versions"`
}

type versionEntry struct {
	Version      string         `json:"version"`
	APIVersion   string         `json:"apiVersion"`
	Status       release.Status `json:"status"`
	BasePath     string         `json:"basePath"`
	OpenAPI      string         `json:"openapi"`
	DeprecatedAt time.Time      `json:"deprecatedAt,omitzero"`
	SunsetAt     time.Time      `json:"sunsetAt,omitzero"`
	Successor    string         `json:"successor,omitempty"`
}

// VersionList is the document at VersionsPath.
func (a API) VersionList() []byte {
	list := versionList{Current: a.Current().Name, AliasPath: AliasPath, MinimumNoticeDays: model.NoticeDays}
	for _, v := range a.Versions() {
		entry := versionEntry{
			Version: v.Name, APIVersion: v.Semantic(), Status: v.Status,
			BasePath: v.BasePath(), OpenAPI: v.URL(OpenAPIPath),
			DeprecatedAt: v.DeprecatedAt, SunsetAt: v.SunsetAt,
		}
		if v.Given() {
			entry.Successor = list.Current
		}
		list.Versions = append(list.Versions, entry)
	}
	return Encode(list)
}
