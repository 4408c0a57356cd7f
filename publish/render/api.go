package render

import (
	"net/http"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/release"
)

func (r *Renderer) addAPI() {
	current := r.api.Current().Name
	for _, version := range r.api.Versions() {
		if version.Status == release.Withdrawn {
			continue
		}
		for _, document := range version.Files() {
			notice := sooner(version.Notice, document.Notice)
			f := file{headerSet: noticeSet(setJSON, notice), body: document.Body, sunset: notice.SunsetAt}
			r.files[version.BasePath()+document.Path] = f
			if version.Name != current {
				continue
			}
			r.files[api.AliasPath+document.Path] = f
			if document.Path == api.OpenAPIPath {
				r.files[api.OpenAPIPath] = f
			}
		}
	}
	r.files[api.VersionsPath] = file{headerSet: setJSON, body: fixed(r.api.VersionList)}
}

// sooner picks the notice that ends first, for a retired service under a deprecated version.
func sooner(a, b release.Notice) release.Notice {
	if !a.Given() || b.Given() && b.SunsetAt.Before(a.SunsetAt) {
		return b
	}
	return a
}

func (r *Renderer) notices() []release.Notice {
	var notices []release.Notice
	for _, version := range r.api.Versions() {
		if version.Status == release.Deprecated {
			notices = append(notices, version.Notice)
		}
	}
	for _, service := range r.api.Ledger.Retired() {
		notices = append(notices, service.Notice)
	}
	return notices
}

// fallbacks lists the answers that no route gives. It hands the bodies of pages to store.
func (r *Renderer) fallbacks(store func([]byte) release.Hash) []release.Fallback {
	current := r.api.Current()
	outside := "The pages are listed at " + current.URL(api.PagesFile) +
		", and the service ids at " + current.URL(api.ServicesFile) + "."
	fallbacks := r.fallbacksUnder("/", release.Notice{}, outside)
	for i, fallback := range fallbacks {
		missing := fallback.Status == http.StatusNotFound
		if missing {
			fallback.Default.HeaderSet = setMissingJSON
		} else if fallback.Status != http.StatusTooManyRequests || !r.site.Settings.Metered {
			continue
		}
		for _, lang := range model.Languages() {
			frame := r.frames[lang]
			if missing {
				fallback.HTML = &release.Response{HeaderSet: setMissingHTML, Blob: store(frame.NotFoundHTML())}
				fallback.Markdown = &release.Response{HeaderSet: setNegotiated, Blob: store(frame.NotFoundMarkdown())}
			} else {
				fallback.HTML = &release.Response{HeaderSet: setRefusedHTML, Blob: store(frame.TooManyHTML())}
			}
			if lang == model.English {
				fallbacks[i] = fallback
			} else {
				fallback.Prefix = "/" + string(lang) + "/"
				fallbacks = append(fallbacks, fallback)
			}
		}
	}
	listings := func(v api.Version) string {
		return "Valid service ids are listed at " + v.URL(api.ServicesFile) +
			", and every resource at " + v.URL(api.IndexFile) + "."
	}
	fallbacks = append(fallbacks, r.fallbacksUnder(api.AliasPath+"/", release.Notice{}, listings(current))...)
	for _, v := range r.api.Versions() {
		notice, hint := v.Notice, listings(v)
		if v.Status == release.Withdrawn {
			notice = release.Notice{}
			hint = v.Name + " has been withdrawn. The versions that exist are listed at " +
				r.input.BaseURL + api.VersionsPath + "."
		}
		fallbacks = append(fallbacks, r.fallbacksUnder(v.BasePath()+"/", notice, hint)...)
	}
	return append(fallbacks, r.formFallbacks(fallbacks, store)...)
}

func (r *Renderer) fallbacksUnder(prefix string, notice release.Notice, notFoundHint string) []release.Fallback {
	options := release.Response{HeaderSet: noticeSet(setOptions, notice)}
	fallbacks := []release.Fallback{{Prefix: prefix, Status: http.StatusNoContent, Default: options}}
	for _, failure := range api.Failures() {
		set, hint := setUncached, ""
		switch failure.Status {
		case http.StatusNotFound:
			set, hint = setJSON, notFoundHint
		case http.StatusMethodNotAllowed:
			set = setMethod
		}
		fallbacks = append(fallbacks, release.Fallback{
			Prefix: prefix, Status: failure.Status,
			Default: release.Response{HeaderSet: noticeSet(set, notice), Body: r.api.ErrorBody(failure, hint)},
		})
	}
	return fallbacks
}
