package jekyll

import (
	"path"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// The multiple-languages plug-in builds each page once for each language, from the texts and the posts in this folder.
const translationsFolder = "_i18n"

func (r *reader) readTranslations() {
	if len(r.tree.Sub(translationsFolder).Names()) == 0 {
		return
	}
	r.translations = map[string]front.Data{}
	for i, language := range r.config.Texts("languages") {
		// Each text that it lacks is listed.
		value, _ := front.ReadFile(r.tree, path.Join(translationsFolder, language+".yml"))
		r.translations[language], _ = value.(front.Data)
		if i == 0 {
			r.site.Language = source.LanguageOf(language)
		}
	}
}

// translatedPost gives a post's language, and its name as it would be on a site with one.
func (r *reader) translatedPost(name string) (language, within string) {
	language, within, _ = strings.Cut(strings.TrimPrefix(name, translationsFolder+"/"), "/")
	_, isKnown := r.translations[language]
	if isKnown && strings.HasPrefix(name, translationsFolder+"/") && strings.HasPrefix(within, "_") {
		return language, within
	}
	return "", name
}

func (r *reader) inEachLanguage(p page) []*page {
	if len(r.translations) == 0 || p.language != "" || p.isPost() {
		return []*page{&p}
	}
	var pages []*page
	for _, language := range slices.Compact(r.config.Texts("languages")) {
		own := front.Data{"permalink": p.Matter.Text("permalink_"+language, "permalink")}
		for _, key := range []string{"title", "description"} {
			if text, found := r.translate(language, p.Matter.Text(key), false); found {
				own[key] = text
			}
		}
		each, document := p, *p.Document
		document.Matter = own.Over(p.Matter)
		each.Document, each.language = &document, language
		pages = append(pages, &each)
	}
	return pages
}

func (r *reader) translate(language, name string, isFile bool) (string, bool) {
	if isFile {
		return r.readInclude(path.Join(translationsFolder, language), name)
	}
	text := r.translations[language].Text(name)
	return text, text != ""
}
