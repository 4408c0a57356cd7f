package hugo

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
)

// addresses lists a page's own, and then its aliases.
func (r *reader) addresses(p *page) []string {
	own := r.site.Address(p.language.prefix, r.permalink(p))
	switch typed := p.Matter.Text("url", "permalink"); {
	case typed == "":
	case strings.HasPrefix(typed, "/"):
		own = r.site.Address(withEnd(r.expandPattern(typed, p)))
	default:
		own = r.site.Address(p.language.prefix, withEnd(r.expandPattern(typed, p)))
	}
	addresses := []string{own}
	for _, alias := range p.Matter.Texts("aliases", "redirect_from") {
		if strings.HasPrefix(alias, "/") {
			addresses = append(addresses, r.site.Address(withEnd(alias)))
		} else if !strings.Contains(alias, "://") {
			addresses = append(addresses, withEnd(path.Join(path.Dir(strings.TrimSuffix(own, "/")), alias)))
		}
	}
	return addresses
}

var pageEnding = regexp.MustCompile(`\.[A-Za-z]{2,5}$`)

func withEnd(address string) string {
	if pageEnding.MatchString(address) || strings.HasSuffix(address, "/") || strings.Contains(address, "?") {
		return address
	}
	return address + "/"
}

func (r *reader) permalink(p *page) string {
	config, kind := p.language.config, "page"
	if p.isBranch() {
		kind = "section"
	}
	section := strings.ToLower(topOf(p.folder))
	if p.isLeaf() && path.Dir(p.folder) == "/" || section == "" {
		section = "/"
	}
	pattern, _ := config.In("permalinks." + kind)[section].(string)
	if flat, _ := config.In("permalinks")[section].(string); pattern == "" && !p.isBranch() {
		pattern = flat
	}
	address := p.path()
	if pattern != "" && p.path() != "/" {
		address = r.expandPattern(pattern, p)
	} else if slug := p.Matter.Text("slug"); slug != "" && !p.isBranch() {
		address = path.Join(path.Dir(address), slug)
	}
	address = r.urlize(address)
	isUgly := config.Is("uglyurls") || config.In("uglyurls").Is(section)
	if isUgly && !p.isBranch() && path.Ext(address) != ".html" {
		return strings.TrimSuffix(address, "/") + ".html"
	}
	if path.Ext(pattern) == ".html" {
		return address
	}
	return strings.TrimSuffix(address, "/") + "/"
}

var tokenPattern = regexp.MustCompile(`:(\w+)(?:\[([^\]]*)\])?`)

func (r *reader) expandPattern(pattern string, p *page) string {
	name, slug := path.Base(p.path()), p.Matter.Text("slug")
	title := strings.ReplaceAll(p.Matter.Text("title"), "/", "-")
	var sections []string
	for _, branch := range r.branchesAbove(p) {
		if branch.folder != "/" {
			sections = append([]string{path.Base(branch.folder)}, sections...)
		}
	}
	values := map[string]string{
		"year": p.at.Format("2006"), "month": p.at.Format("01"), "monthname": p.at.Format("January"),
		"day":     p.at.Format("02"),
		"weekday": strconv.Itoa(int(p.at.Weekday())), "weekdayname": p.at.Format("Monday"),
		"yearday": strconv.Itoa(p.at.YearDay()),
		"section": topOf(p.folder), "sectionslug": topOf(p.folder), "title": title, "slug": cmp.Or(slug, title),
		"filename": name, "contentbasename": name, "slugorfilename": cmp.Or(slug, name),
		"slugorcontentbasename": cmp.Or(slug, name),
	}
	_, rest := front.SplitName(name)
	datesFromNames := strings.Contains(strings.Join(r.config.Texts("frontmatter.date"), " "), ":filename")
	if slug == "" && datesFromNames && rest != name {
		values["slug"] = rest
		values["slugorfilename"] = rest
		values["slugorcontentbasename"] = rest
	}
	return tokenPattern.ReplaceAllStringFunc(pattern, func(token string) string {
		part := tokenPattern.FindStringSubmatch(token)
		if value, known := values[part[1]]; known {
			return r.urlize(value)
		}
		if strings.HasPrefix(part[1], "section") {
			return path.Join(sliceOf(sections, part[2])...)
		}
		return p.at.Format(part[1])
	})
}

// sliceOf reads "1:", ":last" or "last".
func sliceOf(sections []string, typed string) []string {
	index := func(typed string, otherwise int) int {
		if typed == "last" {
			return max(len(sections)-1, 0)
		}
		if number, err := strconv.Atoi(typed); err == nil {
			return max(0, min(number, len(sections)))
		}
		return otherwise
	}
	first, last, isRange := strings.Cut(typed, ":")
	start, end := index(first, 0), index(last, len(sections))
	if !isRange && typed != "" {
		end = min(start+1, len(sections))
	}
	return sections[start:max(start, end)]
}

// urlize drops from a path what Hugo does, and joins its words with hyphens.
func (r *reader) urlize(text string) string {
	var out strings.Builder
	gap, afterHyphen := false, false
	for _, c := range text {
		if unicode.IsSpace(c) {
			gap = out.Len() > 0 && !afterHyphen
		}
		if !unicode.In(c, unicode.L, unicode.Nd, unicode.M) && !strings.ContainsRune(`./\_#+~-@`, c) {
			continue
		}
		if gap && c != '-' {
			out.WriteByte('-')
		}
		out.WriteRune(c)
		gap, afterHyphen = false, c == '-'
	}
	address := out.String()
	if r.config.Is("removepathaccents") {
		// Hugo leaves ł, which is no letter with an accent to Unicode.
		shielded := strings.NewReplacer("ł", "\x00", "Ł", "\x00").Replace(address)
		address = strings.ReplaceAll(model.Fold(shielded), "\x00", "ł")
	}
	if r.config.Is("disablepathtolower") {
		return address
	}
	return strings.ToLower(address)
}
