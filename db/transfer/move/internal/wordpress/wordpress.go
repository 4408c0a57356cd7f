// Package wordpress reads a WordPress export, in the format called WXR.
package wordpress

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// Media finds the bytes of an upload, which an export only names.
type Media func(site, upload *url.URL) (read func() ([]byte, error), fetched bool)

type reader struct {
	export
	site  *source.Site
	now   time.Time
	media Media
	byID  map[string]*item
	// uploads holds each file by its path on the site.
	uploads map[string]*source.File
}

// Read reads the files of one export.
func Read(tree *source.Tree, names []string, media Media, now time.Time) (*source.Site, error) {
	r := &reader{now: now, media: media, byID: map[string]*item{}, uploads: map[string]*source.File{}}
	r.export = export{authors: map[string]author{}, parents: map[string]string{}, terms: map[string]string{}}
	for _, name := range names {
		if err := r.read(tree, name); err != nil {
			return nil, err
		}
	}
	r.site = &source.Site{
		Generator: "WordPress", Title: body.Words(r.title), Language: source.LanguageOf(r.language),
		Upload: r.upload, Private: map[string]bool{},
	}
	r.site.SetURL(cmp.Or(strings.TrimSpace(r.blogURL), r.link))
	r.items = slices.DeleteFunc(r.items, func(it *item) bool {
		earlier := r.byID[it.ID]
		repeats := earlier != nil && earlier.Link == it.Link && earlier.Title == it.Title
		if earlier != nil && !repeats || it.ID == "" {
			it.ID += "-" + it.Link + it.Name
		}
		r.byID[it.ID] = cmp.Or(r.byID[it.ID], it)
		return repeats
	})
	r.readItems()
	r.addListings()
	r.readMenus()
	if len(r.site.Entries) > 0 {
		message := model.Say("Addresses with a question mark, such as /?p=123, cannot redirect: they now lead to the home page. Links to them within the site are rewritten.")
		r.site.Note(model.TopicAddress, names[0], 0, message)
	}
	return r.site, nil
}

// notContent are the types that WordPress and its plug-ins keep for themselves. Some hold what visitors have sent.
var notContent = strings.Fields("nav_menu_item revision custom_css customize_changeset oembed_cache user_request feedback " +
	"wp_ acf- wpcf7_ wpforms flamingo_ nf_sub frm_ shop_ elementor_ polylang_ jp_ scheduled-action")

func (r *reader) readItems() {
	leftOut := map[string]int{}
	for _, it := range r.items {
		if it.Type != "attachment" && it.Type != "revision" && (!r.whyHidden(it).IsZero() || it.Type == "feedback") {
			r.keepPrivate(it)
		}
		switch {
		case it.Type == "attachment":
			r.addAttachment(it)
		case slices.ContainsFunc(notContent, func(start string) bool { return strings.HasPrefix(it.Type, start) }):
			leftOut[it.Type]++
		case it.Status == "trash" || it.Status == "auto-draft":
			message := model.Say("“%s” was in the bin, or was never saved.", source.Excerpt(body.Words(it.Title)))
			r.site.Note(model.TopicLeftOut, it.file, it.line, message)
		default:
			r.site.Entries = append(r.site.Entries, r.entry(it))
		}
	}
	for _, it := range r.items {
		count := leftOut[it.Type]
		if count > 0 && !slices.Contains([]string{"nav_menu_item", "revision", "wp_block"}, it.Type) {
			message := model.Say("Records of the type %s are no pages, and may be private: %d were left out.", it.Type, count)
			r.site.Note(model.TopicLeftOut, it.file, it.line, message)
		}
		delete(leftOut, it.Type)
	}
}

var defaultCategories = []string{"uncategorized", "uncategorised", "bez-kategorii"}

var notSubjects = []string{"language", "post_translations", "post_format", "author"}

func (r *reader) entry(it *item) *source.Entry {
	content := it.text(false)
	name, _ := url.PathUnescape(it.Name) // Without one, the title gives the slug.
	entry := &source.Entry{
		Key: it.ID, File: it.file, Line: content.line, Text: content.text, Title: it.Title, Slug: name,
		Description: cmp.Or(it.text(true).text, it.meta("_yoast_wpseo_metadesc"), it.meta("rank_math_description")),
		Language:    source.LanguageOf(cmp.Or(it.term("language").Slug, it.meta("_wpml_import_language_code"))),
		Dated:       it.Type == "post", Undated: it.Type == "page", Authors: []string{r.authorName(it.Creator)},
		Hidden: r.whyHidden(it), Addresses: r.addresses(it), Facts: map[string][]string{},
		Body: func(note source.Noter) string { return r.convert(it, note) },
	}
	entry.Order, _ = strconv.Atoi(it.Order) // Zero is no order.
	if it.Type == "page" {
		entry.Parent = it.Parent
	}
	if group := cmp.Or(it.term("post_translations").Slug, it.meta("_wpml_import_translation_group")); group != "" {
		entry.Groups = []string{group}
	}
	if at, read := front.ParseTime(it.Date, time.UTC); read {
		entry.Date = at.Format(time.DateOnly)
	}
	if featured := r.byID[it.meta("_thumbnail_id")]; featured != nil {
		entry.Image = featured.URL
	}
	for _, each := range it.Terms {
		unmarked := strings.TrimSuffix(strings.TrimSuffix(each.Slug, "-en"), "-pl")
		isDefault := slices.Contains(defaultCategories, unmarked)
		if !isDefault && !slices.Contains(notSubjects, each.Domain) {
			entry.Tags = append(entry.Tags, each.Name)
		}
		if each.Domain == "category" && each.Slug != "" && !isDefault {
			entry.Sections = append(entry.Sections, each.Slug)
		}
	}
	for _, each := range it.Meta {
		if !strings.HasPrefix(each.Key, "_") && each.Key != "footnotes" && strings.TrimSpace(each.Value) != "" {
			entry.Facts[strings.ToLower(each.Key)] = it.metas(each.Key)
		}
	}
	section := cmp.Or(map[string]string{"post": "posts", "page": source.TopSection, "": "posts"}[it.Type], it.Type)
	entry.Sections = append(entry.Sections, section)
	// WordPress has no address of its own for a type that only its plug-in shows.
	if it.Status == "publish" && strings.Contains(it.Link, "post_type=") {
		r.site.Private[section] = true
		entry.Hidden = source.Unpublished()
	}
	within := strings.Trim(strings.TrimPrefix(entry.Addresses[0], r.site.URL.Path), "/")
	entry.Home = it.Type == "page" && (within == "" || within == entry.Language)
	return entry
}

func (r *reader) whyHidden(it *item) model.Message {
	at, _ := front.ParseTime(it.DateGMT, time.UTC)
	switch {
	case it.Password != "":
		return source.Protected()
	case it.Status == "private":
		return source.Private()
	case it.Status == "future" || it.Status == "publish" && at.After(r.now):
		return source.Future()
	case it.Status != "publish":
		return source.Draft()
	}
	return model.Message{}
}

func (r *reader) authorName(login string) string {
	a := r.authors[login]
	for _, name := range []string{a.Name, a.First + " " + a.Last, login} {
		name = strings.TrimSpace(name)
		if name != "" && !strings.Contains(name, "@") {
			return name
		}
	}
	return ""
}

// addresses lists an item's link, those of its earlier slugs, and those that name it by its id.
func (r *reader) addresses(it *item) []string {
	var addresses []string
	if link, err := url.Parse(it.Link); err == nil && link.RawQuery != "" {
		addresses = append(addresses, cmp.Or(link.Path, "/")+"?"+link.RawQuery)
	} else if err == nil && it.Link != "" {
		r.noteHost(link)
		own := strings.ReplaceAll(cmp.Or(link.Path, "/"), "//", "/")
		addresses = append(addresses, own)
		for _, slug := range it.metas("_wp_old_slug") {
			slug, _ = url.PathUnescape(slug) // Then there is none.
			name, _ := url.PathUnescape(it.Name)
			if slug != "" && name != "" && strings.HasPrefix(path.Base(own), name) {
				at := strings.LastIndex(own, name)
				addresses = append(addresses, own[:at]+slug+own[at+len(name):])
			}
		}
		addresses = append(addresses, furtherAddresses(it, own)...)
	}
	for _, key := range []string{"p", "page_id", "attachment_id"} {
		addresses = append(addresses, r.site.Address("")+"?"+key+"="+it.ID)
	}
	return addresses
}

// furtherAddresses are those under a post's earlier dates, and those of its second page and on.
func furtherAddresses(it *item, own string) (addresses []string) {
	asPath := func(date string, length int) string {
		return "/" + strings.ReplaceAll(date[:min(len(date), length)], "-", "/") + "/"
	}
	for _, date := range it.metas("_wp_old_date") {
		for _, length := range []int{len("2006-01-02"), len("2006-01"), len("2006")} {
			if strings.Contains(own, asPath(it.Date, length)) {
				addresses = append(addresses, strings.Replace(own, asPath(it.Date, length), asPath(date, length), 1))
				break
			}
		}
	}
	const most = 100
	for i := range min(strings.Count(it.text(false).text, "<!--nextpage-->"), most) {
		addresses = append(addresses, path.Join(own, strconv.Itoa(i+2))+"/")
	}
	return addresses
}

func (r *reader) noteHost(address *url.URL) {
	if !r.site.Owns(address) {
		r.site.OtherHosts = append(r.site.OtherHosts, address.Host)
	}
}
