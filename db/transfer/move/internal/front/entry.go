package front

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// The keys that mean the same in every generator, or in many of their themes.
var (
	descriptionKeys = strings.Fields("description summary excerpt subtitle lead abstract")
	dateKeys        = strings.Fields("date publishdate pubdate published_at published")
	tagKeys         = strings.Fields("tags tag categories category series")
	groupKeys       = strings.Fields("translationkey translation_key translation_id lang-ref lang_ref i18n-link ref identifier page_id name")
	imageKeys       = strings.Fields("image image.path image.src image.feature cover cover.image cover_image coverimage cover-img featured_image " +
		"featuredimage feature_image featureimage thumbnail banner hero hero_image header.image header.overlay_image header.teaser header-img images")
	// otherKeys are read elsewhere, or say only how the old theme drew the page.
	otherKeys = strings.Fields("title linktitle slug url permalink aliases redirect_from redirect_to author authors lang language locale weight order nav_order " +
		"draft published private password status visibility expirydate headless build _build cascade menu menus resources params extra taxonomies " +
		"layout type toc comments lastmod last_modified_at modified updated sitemap robots keywords outputs markup math mermaid id guid meta header media_subpath img_path")
)

// draftHeader is how Pelican, whose files have no front matter, marks a draft.
var draftHeader = regexp.MustCompile(`(?i)^(\w+: .*\n)*status: *(draft|hidden)`)

// Clock is when, and in which zone, a site is read.
type Clock struct {
	Now  time.Time
	Zone *time.Location
}

// Entry fills in what does not depend on the generator. It also returns the entry's time, which may be zero.
func (d *Document) Entry(clock Clock, authors Data) (*source.Entry, time.Time) {
	matter := d.Matter.Over(d.Matter.In("params")).Over(d.Matter.In("extra")).Over(d.Matter.In("taxonomies"))
	entry := &source.Entry{
		Key: d.Name, File: d.Name, Text: d.Text, Line: 1, Language: languageIn(matter),
		Title: matter.Text("title", "linktitle"), Description: matter.Text(descriptionKeys...),
		Slug:    matter.Text("slug"),
		Authors: authorsIn(matter, authors), Tags: matter.Texts(tagKeys...),
		Order: matter.Number("weight", "order", "nav_order"),
		ImageAlt: matter.Text(
			"cover.alt", "image.alt", "cover.caption", "image.caption", "image_alt", "featuredimagealt",
			"imagealt",
		),
		Facts: factsIn(matter), MediaFolder: matter.Text("media_subpath", "img_path"),
	}
	if images := matter.Texts(imageKeys...); len(images) > 0 && strings.Contains(images[0], ".") {
		entry.Image = images[0]
	}
	if group := matter.Text(groupKeys...); group != "" {
		entry.Groups = []string{"key " + group}
	}
	at := d.readDate(entry, matter, clock.Zone)
	entry.Hidden = d.whyHidden(matter, at, clock)
	isUnlisted := matter.Is("hidden") || matter.Is("unlisted") || matter.Is("noindex") ||
		strings.Contains(matter.Text("robots"), "noindex") ||
		matter.Text("build.list", "_build.list") == "never"
	if isUnlisted && entry.Hidden.IsZero() {
		message := model.Say("The old site kept it out of its lists or of search engines. Here every page is listed, so hide it if that matters.")
		entry.Notes = append(entry.Notes, source.Note{Topic: model.TopicText, Message: message})
	}
	if strings.ContainsRune(d.Text, utf8.RuneError) {
		message := model.Say("This file is not in UTF-8, so some letters are lost. Save it as UTF-8, and move the site in again.")
		entry.Notes = append(entry.Notes, source.Note{
			Topic: model.TopicText, Typed: "\ufffd", Kept: "\ufffd", Message: message,
		})
	}
	return entry, at
}

func (d *Document) readDate(entry *source.Entry, matter Data, zone *time.Location) time.Time {
	named, _ := SplitName(Stem(d.Name))
	if folders := strings.Split(d.Name, "/"); len(folders) > 1 && strings.HasPrefix(Stem(d.Name), "index") {
		named, _ = SplitName(folders[len(folders)-2])
	}
	typed := matter.Text(dateKeys...)
	if typed == matter.Text("published") && (matter.Is("published") || matter.IsNot("published")) {
		typed = ""
	}
	at, read := ParseTime(cmp.Or(typed, named), zone)
	if !read && typed != "" {
		message := model.Say("The date %s could not be read for certain. Write it as YYYY-MM-DD, or enter it here.", source.Excerpt(typed))
		entry.Notes = append(entry.Notes, source.Note{Topic: model.TopicDetail, Typed: typed, Message: message})
		at, read = ParseTime(named, zone)
	}
	if read {
		entry.Date = at.Format(time.DateOnly)
	}
	return at
}

func (d *Document) whyHidden(matter Data, at time.Time, clock Clock) model.Message {
	from, _ := ParseTime(matter.Text("publishdate", "pubdate", "published"), clock.Zone)
	until, ends := ParseTime(matter.Text("expirydate", "unpublishdate"), clock.Zone)
	state := strings.ToLower(matter.Text("status", "visibility"))
	switch {
	case d.Fault != nil:
		fault := source.Excerpt(d.Fault.Error())
		return model.Say("Its front matter could not be read (%s), so it may be a draft.", fault)
	case matter.Is("draft"), matter.IsNot("published"), matter.IsNot("publish"),
		d.Matter == nil && draftHeader.MatchString(d.Text),
		state == "draft", state == "pending":
		return source.Draft()
	case matter.Is("private") || state == "private":
		return source.Private()
	case matter.Text("password") != "":
		return source.Protected()
	case at.After(clock.Now) || from.After(clock.Now):
		return source.Future()
	case ends && until.Before(clock.Now):
		return model.Say("It had expired.")
	}
	return model.Message{}
}

// languageIn takes only ours from "language", which may as well name a programming language.
func languageIn(matter Data) string {
	if code := source.LanguageOf(matter.Text("language")); source.IsOurs(code) {
		return code
	}
	return source.LanguageOf(matter.Text("lang", "locale"))
}

// authorsIn looks each short name up among those that the site describes.
func authorsIn(matter, known Data) []string {
	var names []string
	for _, author := range slices.Concat(matter.List("author"), matter.List("authors")) {
		name, _ := author.(string)
		details, described := author.(Data)
		if !described {
			details, _ = known[strings.ToLower(name)].(Data)
		}
		names = append(names, cmp.Or(details.Text("name", "display_name", "title"), name))
	}
	return names
}

var knownStatuses = []string{"publish", "published", "draft", "private", "pending"}

// factsIn leaves out switches, which have no words.
func factsIn(matter Data) map[string][]string {
	facts := map[string][]string{}
	for key := range matter {
		known := [][]string{descriptionKeys, dateKeys, tagKeys, groupKeys, imageKeys, otherKeys}
		read := slices.ContainsFunc(known, func(keys []string) bool {
			return slices.Contains(keys, key)
		})
		if slices.Contains(descriptionKeys, key) && matter.Text(key) != matter.Text(descriptionKeys...) {
			read = false
		}
		if key == "status" && !slices.Contains(knownStatuses, matter.Text(key)) {
			read = false
		}
		if texts := textsIn(matter[key]); !read && len(texts) > 0 && !matter.Is(key) && !matter.IsNot(key) {
			facts[key] = texts
		}
	}
	return facts
}

// textsIn makes one text of each table in a list, such as an event of a timeline.
func textsIn(value any) []string {
	var texts []string
	switch value := value.(type) {
	case string:
		if strings.TrimSpace(value) != "" {
			texts = append(texts, strings.TrimSpace(value))
		}
	case []any:
		for _, each := range value {
			if inner := textsIn(each); len(inner) > 0 {
				texts = append(texts, strings.Join(inner, ", "))
			}
		}
	case Data:
		for _, key := range value.Keys() {
			texts = append(texts, textsIn(value[key])...)
		}
	}
	return texts
}
