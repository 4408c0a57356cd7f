package hugo

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// RootOf returns the folder of the site whose configuration a file may be.
func RootOf(name string) (root string, isConfig bool) {
	if above, inFolder := strings.CutSuffix("/"+path.Dir(name), "/config/_default"); inFolder {
		return strings.TrimPrefix(above, "/"), front.IsData(name)
	}
	isConfig = front.IsData(name) && slices.Contains([]string{"hugo", "config"}, front.Stem(name))
	return strings.TrimPrefix(path.Dir("/"+name), "/"), isConfig
}

// IsSite tells a site from any other folder with a file named config.
func IsSite(tree *source.Tree) bool {
	config, err := readConfig(tree)
	hasContent := len(tree.Sub(cmp.Or(config.Text("contentdir"), "content")).Names()) > 0
	return hasContent || err == nil && (config.Text("baseurl") != "" || len(config.In("languages")) > 0)
}

// readConfig lays the files of config/ over the one at the root, as a build for production does.
func readConfig(tree *source.Tree) (front.Data, error) {
	config := front.Data{}
	for _, folder := range []string{".", "config/_default", "config/production"} {
		for _, name := range tree.Names() {
			_, isMain := RootOf(path.Base(name))
			if path.Dir(name) != folder || !front.IsData(name) || folder == "." && !isMain {
				continue
			}
			data, err := front.ReadConfig(tree, name)
			if err != nil {
				return nil, err
			}
			config = placed(strings.ToLower(front.Stem(name)), data).Over(config)
		}
	}
	return config, nil
}

// placed puts the content of a file such as menus.pl.toml where it would stand in the main one.
func placed(stem string, data front.Data) front.Data {
	key, language, _ := strings.Cut(stem, ".")
	if key != "hugo" && key != "config" && key != "languages" || key == "languages" && language == "" {
		if len(data) != 1 || data.In(key) == nil {
			data = front.Data{key: data}
		}
	}
	if language != "" {
		return front.Data{"languages": front.Data{language: data}}
	}
	return data
}

// language is one of a site's languages, with the site's settings under its own.
type language struct {
	key    string
	config front.Data
	// prefix starts its addresses, and is empty for the one at the root.
	prefix string
}

func (r *reader) readLanguages() {
	r.main = strings.ToLower(cmp.Or(r.config.Text("defaultcontentlanguage"), "en"))
	r.languages = map[string]*language{}
	own := r.config.In("languages")
	if len(own) > 0 && own[r.main] == nil {
		r.main = own.Keys()[0]
	}
	for _, key := range append(own.Keys(), r.main) {
		each := &language{key: key, config: own.In(key).Over(r.config)}
		if (key != r.main || r.config.Is("defaultcontentlanguageinsubdir")) && own.In(key).Text("baseurl") == "" {
			each.prefix = key
		}
		r.languages[key] = each
	}
	main := r.languages[r.main].config
	r.site.Title = main.Text("title")
	r.site.Author = main.Text("params.author.name", "params.author", "author.name", "author")
	r.site.SetURL(main.Text("baseurl", "base_url"))
	named := cmp.Or(r.config.Text("defaultcontentlanguage", "default_language"), main.Text("languagecode", "locale"))
	r.site.Language = source.LanguageOf(named)
	for _, key := range own.Keys() {
		var other source.Site
		other.SetURL(own.In(key).Text("baseurl"))
		r.site.OtherHosts = append(r.site.OtherHosts, other.URL.Host)
	}
}

func (r *reader) isDisabled(l *language) bool {
	isNamed := func(key string) bool { return strings.EqualFold(key, l.key) }
	disabled := r.config.Texts("disablelanguages")
	return r.config.In("languages").In(l.key).Is("disabled") || slices.ContainsFunc(disabled, isNamed)
}

// ignoreIn takes the patterns of the files that a mount leaves out.
func (r *reader) ignoreIn(mount front.Data) {
	globs := mount.Texts("excludefiles")
	for _, glob := range mount.Texts("files") {
		if excluded, isExcluded := strings.CutPrefix(glob, "! "); isExcluded {
			globs = append(globs, excluded)
		}
	}
	asPattern := strings.NewReplacer(
		`\*\*/`, "(.*/)?", `\*\*`, ".*", `\*`, "[^/]*", `\?`, ".", `\{`, "(", `\}`, ")", ",", "|",
	)
	for _, glob := range globs {
		quoted := regexp.QuoteMeta(path.Join(mount.Text("source"), glob))
		if pattern, err := regexp.Compile("^" + asPattern.Replace(quoted) + "($|/)"); err == nil {
			r.ignored = append(r.ignored, pattern)
		}
	}
}

// code is what entries say of a language. On a site with only one, they say nothing.
func (r *reader) code(l *language) string {
	if len(r.languages) == 1 {
		return ""
	}
	return cmp.Or(source.LanguageOf(l.key), source.LanguageOf(l.config.Text("languagecode", "locale")), l.key)
}

// mount is a folder of content. Its language is nil if each file's name says.
type mount struct {
	folder, target string
	language       *language
}

// contentMounts lists the deepest folder first.
func (r *reader) contentMounts() []mount {
	var mounts []mount
	for _, each := range r.config.Tables("module.mounts") {
		if target, isContent := strings.CutPrefix(each.Text("target"), "content"); isContent {
			key := strings.ToLower(cmp.Or(each.Text("lang"), strings.Join(each.Texts("sites.matrix.languages"), " ")))
			mounts = append(mounts, mount{path.Clean(each.Text("source")), strings.Trim(target, "/"), r.languages[key]})
		}
	}
	own := r.config.In("languages")
	for _, key := range own.Keys() {
		if folder := own.In(key).Text("contentdir"); folder != "" {
			mounts = append(mounts, mount{folder: path.Clean(folder), language: r.languages[key]})
		}
	}
	hasNoFolder := len(own) > 0 && own.In(r.main).Text("contentdir") == "" && r.config.At("module.mounts") == nil
	if len(mounts) == 0 || hasNoFolder {
		mounts = append(mounts, mount{folder: path.Clean(cmp.Or(r.config.Text("contentdir"), "content"))})
	}
	slices.SortStableFunc(mounts, func(a, b mount) int { return len(b.folder) - len(a.folder) })
	return mounts
}
