package source

import (
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/language"

	"github.com/imprint-cms/imprint/db/model"
)

var tagPattern = regexp.MustCompile(`^([a-z]{2})([-_][a-z]{2,4})?$`)

var languageCodes = map[string]string{"english": "en", "angielski": "en", "polish": "pl", "polski": "pl"}

// LanguageOf reads "pl", "pl_PL" or "Polish" as "pl". It is empty for what names no language.
func LanguageOf(typed string) string {
	typed = strings.ToLower(strings.TrimSpace(typed))
	if code, known := languageCodes[typed]; known {
		return code
	}
	match := tagPattern.FindStringSubmatch(typed)
	if match == nil {
		return ""
	}
	if _, err := language.ParseBase(match[1]); err != nil {
		return ""
	}
	return match[1]
}

// IsOurs reports whether a site can have a language.
func IsOurs(code string) bool { return code == string(model.English) || code == string(model.Polish) }

// Languages tells a file's language from its path, as in pl/about.md or about.pl.md. A name such as "it" counts
// only where "en", "pl" or the unmarked file stands in the same place, since it may as well be a subject.
type Languages map[string]bool

// NewLanguages looks at the paths of a site's entries.
func NewLanguages(names []string) Languages {
	places := Languages{}
	for _, name := range names {
		places[strings.TrimSuffix(name, path.Ext(name))] = true
		eachLanguageMark(name, func(place, code, _ string) bool {
			places[place] = places[place] || IsOurs(code)
			return false
		})
	}
	return places
}

// Of returns a file's language, or "", and its path without it.
func (l Languages) Of(name string) (code, rest string) {
	rest = name
	eachLanguageMark(name, func(place, found, without string) bool {
		if l[place] {
			code, rest = found, without
		}
		return l[place]
	})
	return code, rest
}

func eachLanguageMark(name string, stop func(place, code, without string) bool) {
	ending := path.Ext(name)
	stem := strings.TrimSuffix(name, ending)
	if mark := path.Ext(stem); mark != "" && LanguageOf(mark[1:]) != "" {
		bare := strings.TrimSuffix(stem, mark)
		if stop(bare, LanguageOf(mark[1:]), bare+ending) {
			return
		}
	}
	folders := strings.Split(name, "/")
	for i, folder := range folders[:len(folders)-1] {
		above, below := path.Join(folders[:i]...), path.Join(folders[i+1:]...)
		code := LanguageOf(folder)
		if code != "" && len(folder) < len("polski") && stop(above+"/", code, path.Join(above, below)) {
			return
		}
	}
}
