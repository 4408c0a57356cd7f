package wordpress

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// The types below have no field for a comment, nor for an e-mail address, so neither is ever read.

type export struct {
	title, link, blogURL, language string
	authors                        map[string]author
	// parents holds each category's, by their slugs.
	parents map[string]string
	// terms finds the slug of a category or a tag by its id.
	terms map[string]string
	items []*item
	size  int
}

type author struct {
	Login string `xml:"author_login"`
	Name  string `xml:"author_display_name"`
	First string `xml:"author_first_name"`
	Last  string `xml:"author_last_name"`
}

type category struct {
	ID     string `xml:"term_id"`
	Slug   string `xml:"category_nicename"`
	Tag    string `xml:"tag_slug"`
	Parent string `xml:"category_parent"`
}

type item struct {
	Title    string    `xml:"title"`
	Link     string    `xml:"link"`
	Creator  string    `xml:"creator"`
	Texts    []encoded `xml:"encoded"`
	ID       string    `xml:"post_id"`
	Date     string    `xml:"post_date"`
	DateGMT  string    `xml:"post_date_gmt"`
	Name     string    `xml:"post_name"`
	Status   string    `xml:"status"`
	Parent   string    `xml:"post_parent"`
	Order    string    `xml:"menu_order"`
	Type     string    `xml:"post_type"`
	Password string    `xml:"post_password"`
	URL      string    `xml:"attachment_url"`
	Terms    []term    `xml:"category"`
	Meta     []meta    `xml:"postmeta"`

	file string
	line int
}

type term struct {
	Domain string `xml:"domain,attr"`
	Slug   string `xml:"nicename,attr"`
	Name   string `xml:",chardata"`
}

type meta struct {
	Key   string `xml:"meta_key"`
	Value string `xml:"meta_value"`
}

// encoded is the content or the excerpt, which only their namespaces tell apart.
type encoded struct {
	isExcerpt bool
	text      string
	line      int
}

func (e *encoded) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	e.isExcerpt = strings.Contains(start.Name.Space, "excerpt")
	e.line, _ = decoder.InputPos()
	return decoder.DecodeElement(&e.text, &start)
}

func (it *item) text(excerpt bool) encoded {
	for _, each := range it.Texts {
		if each.isExcerpt == excerpt {
			return each
		}
	}
	return encoded{line: it.line}
}

func (it *item) metas(key string) []string {
	var values []string
	for _, each := range it.Meta {
		if each.Key == key && strings.TrimSpace(each.Value) != "" {
			values = append(values, strings.TrimSpace(each.Value))
		}
	}
	return values
}

func (it *item) meta(key string) string { return append(it.metas(key), "")[0] }

func (it *item) term(domain string) term {
	for _, each := range it.Terms {
		if each.Domain == domain {
			return each
		}
	}
	return term{}
}

// IsExport reports whether the start of a file is that of a WordPress export.
func IsExport(file io.Reader) bool {
	const enough = 16 << 10
	start, _ := io.ReadAll(io.LimitReader(asText(file), enough)) // What cannot be read is none.
	return strings.Contains(string(start), "wordpress.org/export/")
}

func asText(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

// withoutControls blanks the characters that XML forbids and WordPress writes anyway.
type withoutControls struct{ io.Reader }

func (w withoutControls) Read(into []byte) (int, error) {
	count, err := w.Reader.Read(into)
	for i, c := range into[:count] {
		if c < ' ' && c != '\t' && c != '\n' && c != '\r' {
			into[i] = ' '
		}
	}
	return count, err
}

func (e *export) read(tree *source.Tree, name string) error {
	file, err := tree.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	limited := &io.LimitedReader{R: file, N: int64(model.MaxImportBytes - e.size)}
	decoder := xml.NewDecoder(withoutControls{asText(limited)})
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") { // Its byte-order mark has been followed already.
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	err = e.readChannel(decoder, name)
	e.size = model.MaxImportBytes - int(limited.N)
	if limited.N == 0 {
		message := model.Say("The export is over the limit of %d MB. Export it in parts, by date.",
			model.MaxImportBytes>>20)
		return message
	}
	return model.Caused(err, model.Say("%s is cut off or damaged. Export it again, under Tools in WordPress.", name))
}

func (e *export) readChannel(decoder *xml.Decoder, name string) error {
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		start, opens := token.(xml.StartElement)
		if opens && start.Name.Local != "rss" && start.Name.Local != "channel" {
			if err := e.readElement(decoder, start, name); err != nil {
				return err
			}
		}
	}
}

func (e *export) readElement(decoder *xml.Decoder, start xml.StartElement, name string) (err error) {
	switch start.Name.Local {
	case "item":
		it := &item{file: name}
		it.line, _ = decoder.InputPos()
		err = decoder.DecodeElement(it, &start)
		fields := []*string{
			&it.Link, &it.Creator, &it.ID, &it.Date, &it.DateGMT, &it.Name, &it.Status, &it.Parent,
			&it.Order, &it.Type, &it.URL,
		}
		for _, field := range fields {
			*field = strings.TrimSpace(*field)
		}
		e.items = append(e.items, it)
		return err
	case "author", "wp_author":
		var a author
		err = decoder.DecodeElement(&a, &start)
		e.authors[strings.TrimSpace(a.Login)] = a
		return err
	case "category", "tag":
		var c category
		err = decoder.DecodeElement(&c, &start)
		e.parents[c.Slug] = c.Parent
		e.terms[c.ID] = c.Slug + c.Tag
		return err
	}
	field := map[string]*string{
		"title": &e.title, "link": &e.link, "base_blog_url": &e.blogURL, "language": &e.language,
	}[start.Name.Local]
	if field == nil || *field != "" {
		return decoder.Skip()
	}
	return decoder.DecodeElement(field, &start)
}
