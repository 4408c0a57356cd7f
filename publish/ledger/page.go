package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// PageKey names one language of a page, whatever its slug.
type PageKey string

// Key makes a PageKey.
func Key(item model.ItemID, lang model.Lang) PageKey {
	return PageKey(string(item) + "/" + string(lang))
}

// Split is the inverse of Key.
func (k PageKey) Split() (model.ItemID, model.Lang) {
	item, lang, _ := strings.Cut(string(k), "/")
	return model.ItemID(item), model.Lang(lang)
}

// Page is one language of a page as last published.
type Page struct {
	Path string `json:"path"`
	// Revision saves working Digest out again for a page that nobody has touched.
	Revision model.RevisionID `json:"revision"`
	Digest   string           `json:"digest"`
	// Changed is when the page's own content last changed, in Unix seconds.
	Changed int64 `json:"changed"`
}

// LastModified is the time of the release that last changed a page's own content in a language.
func (l Ledger) LastModified(page *model.Page, lang model.Lang) time.Time {
	return time.Unix(l.Pages[Key(page.Item, lang)].Changed, 0).UTC()
}

func (l Ledger) advancePages(
	site *model.Site, services map[string]Service, now time.Time,
) (map[PageKey]Page, map[string]PageKey) {
	pages, moved := maps.Clone(l.Pages), map[string]PageKey{}
	if pages == nil {
		pages = map[PageKey]Page{}
	}
	maps.Copy(moved, l.Moved)
	for id, service := range services {
		for _, lang := range model.Languages() {
			// A page may have had the address since, and left its own redirect.
			if path := model.PagePath(lang, id); service.Given() && moved[path] == "" {
				moved[path] = Key(model.ServicesPage, lang)
			}
		}
	}
	var digests digester
	for _, page := range site.Pages {
		revision := site.Snapshot[page.Item].ID
		showsOnlyItself := revision != 0 && !page.Item.Fixed() && page.Directives == nil
		for lang, path := range page.Path {
			key := Key(page.Item, lang)
			was := pages[key]
			if inTheFuture(time.Unix(was.Changed, 0), now) {
				was.Changed = now.Unix()
				pages[key] = was
			}
			if was.Path == path && was.Revision == revision && showsOnlyItself {
				continue
			}
			digest := digests.digest(site.Shown(page, lang))
			is := Page{Path: path, Revision: revision, Digest: digest, Changed: was.Changed}
			if is.Digest != was.Digest {
				is.Changed = now.Unix()
			}
			if was.Path != "" && was.Path != path {
				moved[was.Path] = key
			}
			pages[key] = is
		}
	}
	// A live page beats a redirect.
	for _, page := range site.Pages {
		for _, path := range page.Path {
			delete(moved, path)
		}
	}
	return pages, moved
}

// digester keeps its room from one page to the next.
type digester struct{ shown []byte }

func (d *digester) digest(parts []any) string {
	d.shown = d.shown[:0]
	for _, part := range parts {
		if text, isText := part.(string); isText {
			d.shown = append(d.shown, text...)
		} else {
			d.shown = fmt.Append(d.shown, part)
		}
		d.shown = append(d.shown, 0)
	}
	sum := sha256.Sum256(d.shown)
	return hex.EncodeToString(sum[:12])
}
