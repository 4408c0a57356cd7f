package shortcode

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// Writer writes calls into a page's text.
type Writer struct {
	*body.Output
	Note source.Noter
	// InHTML is set for a page in which Markdown would mean nothing.
	InHTML bool
}

var pages = map[string]string{
	"youtube": "https://www.youtube.com/watch?v=", "vimeo": "https://vimeo.com/",
	"instagram": "https://www.instagram.com/p/",
	"asciinema": "https://asciinema.org/a/", "gist": "https://gist.github.com/",
	"tweet": "https://x.com/i/status/", "twitter": "https://x.com/i/status/", "x": "https://x.com/i/status/",
}

// gatePattern matches the names of those that show their text only after a password or a sign-in.
var gatePattern = regexp.MustCompile(`crypt|passw|passster|ppwp|protect|restrict|private|secret|paywall|members|logged|mepr|pmpro|s2if|^(access|hide|hidden|member)$`)

// Write writes a call. Of one that it does not know, it keeps the words and says so.
func (w Writer) Write(c Call) {
	if !w.Known(c) {
		w.unknown(c)
	}
}

// Known is Write for only the calls that it knows. It reports whether this was one.
func (w Writer) Known(c Call) bool {
	inner := func() string { return body.Dedent(strings.Trim(c.Inner(), "\n")) }
	switch name := c.Name; {
	case c.Paired && gatePattern.MatchString(name):
		message := model.Say("The text inside %s may not have been for everyone, so it was left out. Copy it in if it was.", source.Excerpt(name))
		w.Note(source.Note{Topic: model.TopicMarkup, Typed: c.Typed, Message: message, Private: c.Raw})
	case isOneOf(name, "figure img image picture imgproc figcaption responsive-image lightbox video audio"):
		return w.picture(c, inner())
	case pages[name] != "":
		return w.embed(c)
	case c.Paired && isOneOf(name, "highlight code codeblock sourcecode"):
		w.code(cmp.Or(c.Get(-1, "lang", "language", "type"), c.Get(0)), c)
	case c.Paired && isOneOf(name, "mermaid katex math graphviz plantuml goat"):
		w.Note(source.Note{
			Topic: model.TopicMarkup, Typed: c.Typed,
			Message: model.Say("%s is not drawn here, so it shows as code.", source.Excerpt(c.Typed)),
		})
		w.code(name, c)
	case c.Paired && name == "comment":
	case c.Paired && isOneOf(name, "details expand collapse spoiler accordion"):
		w.Block(body.FoldTag(c.Get(0, "summary", "title", "label"), inner()))
	case c.Paired && !w.InHTML && isOneOf(name, "notice hint alert callout admonition note tip info warning caution danger important"):
		kind := cmp.Or(c.Get(0, "type", "kind", "style", "context", "color"), name)
		w.Block(body.Callout(kind, c.Get(1, "title"), inner()))
	case c.Paired && !w.InHTML && isOneOf(name, "quote blockquote pullquote"):
		credit := strings.Join(append(slices.Clone(c.Positional), c.Get(-1, "author", "cite", "source")), " ")
		w.Block("> " + strings.ReplaceAll(strings.TrimSpace(inner()+"\n\n"+credit), "\n", "\n> "))
	case c.Paired && isOneOf(name, "rawhtml raw html unsafe center columns column tabs tabpane gallery"):
		w.Block(inner())
	case c.Paired && name == "tab":
		w.Block(w.titled(c.Get(0, "name", "title", "header", "label", "tabname"), inner()))
	case isOneOf(name, "button btn") && c.Get(0, "href", "url", "link", "relref") != "":
		words := cmp.Or(model.OneLine(inner()), c.Get(1, "text", "title", "label"))
		w.WriteString(body.LinkTag(c.Get(0, "href", "url", "link", "relref"), words))
	case isOneOf(name, "toc table_of_contents table-of-contents br"):
	default:
		return false
	}
	return true
}

func isOneOf(name, names string) bool { return slices.Contains(strings.Fields(names), name) }

func (w Writer) titled(title, text string) string {
	if title == "" {
		return text
	}
	return "<b>" + title + "</b>\n\n" + text
}

func (w Writer) code(language string, c Call) {
	if strings.Contains(c.Raw, "\n") || strings.Trim(w.Line(), " \t>") == "" {
		code := c.Raw
		// Code that stands as far in as its tag is not meant to be indented.
		if w.Line() != "" {
			code = body.Dedent(code)
		}
		w.Block(body.CodeTag(language, strings.TrimRight(code, " \t\n")))
		return
	}
	w.WriteString(strings.NewReplacer("<pre>", "", "</pre>", "").Replace(body.CodeTag(language, c.Raw)))
}

var filePattern = regexp.MustCompile(`^(https?://\S+|[^\s"<>]*[\pL\pN]\.[A-Za-z][A-Za-z0-9]{0,4})$`)

func (w Writer) picture(c Call, inner string) bool {
	address := c.Get(-1, "src", "image_path", "image", "path", "url", "file", "name", "mp4", "mp3")
	rest := c.Positional
	if at := slices.IndexFunc(rest, filePattern.MatchString); address == "" && at >= 0 {
		address, rest = rest[at], rest[at+1:]
	}
	if address == "" {
		return false
	}
	rest = slices.DeleteFunc(slices.Clone(rest), func(word string) bool {
		return strings.Trim(word, "0123456789px%") == ""
	})
	parts := []string{c.Named["title"], c.Get(-1, "caption", "description"), c.Named["attr"], inner}
	caption := strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ". ")
	below := ""
	if strings.ContainsAny(caption, "`*[<") { // A caption is plain text here.
		caption, below = "", "\n\n"+caption
	}
	tag := body.ImageTag(address, cmp.Or(c.Named["alt"], strings.Join(rest, " ")), caption)
	if link := c.Get(-1, "link", "href"); link != "" {
		tag = body.LinkTag(link, tag)
	}
	w.Picture(tag + below)
	return true
}

func (w Writer) embed(c Call) bool {
	id := cmp.Or(c.Get(-1, "id", "url", "key", "video"), strings.Join(c.Positional, "/"), strings.TrimSpace(c.Raw))
	if id == "" {
		return false
	}
	if c.Name != "gist" && len(c.Positional) > 1 {
		id = c.Positional[0]
	}
	id = strings.TrimPrefix(id, "=")
	if !strings.Contains(id, "://") {
		id = pages[c.Name] + id
	}
	note := source.Note{Topic: model.TopicEmbed, Typed: c.Typed, Kept: id, Message: body.SayEmbedded(id)}
	w.Note(note)
	w.Picture(body.LinkTag(id, cmp.Or(c.Named["title"], id)))
	return true
}

var (
	prosePattern = regexp.MustCompile(`^[^=;{|]*\pL[,.:]? \pL[^=;{|]*$`)
	// builderPattern matches the parts of WordPress's page builders, which each have a box of their own.
	builderPattern = regexp.MustCompile(`^(vc|et_pb|fusion|av|cs)_`)
)

// unknown keeps the arguments that are words or name a file, and leaves out those that are settings.
func (w Writer) unknown(c Call) {
	values := slices.Clone(c.Positional)
	for _, name := range slices.Sorted(maps.Keys(c.Named)) {
		isLayout := strings.Contains(name, "class") || strings.Contains(name, "style")
		isProse := prosePattern.MatchString(c.Named[name]) && !isLayout
		namesText := isOneOf(name, "title text name label caption heading description alt quote author content")
		if isProse || namesText || filePattern.MatchString(c.Named[name]) {
			values = append(values, c.Named[name])
		}
	}
	isInSentence := !c.Paired && strings.Trim(w.Line(), " \t>") != ""
	var words []string
	for i, value := range values {
		switch {
		case w.InAddress() && value != "":
			w.Note(source.Note{
				Topic: model.TopicMarkup, Typed: c.Typed,
				Message: model.Say("%s is not known here, so %s is taken for the address.",
					source.Excerpt(c.Typed), source.Excerpt(value)),
			})
			w.WriteString(value)
			return
		case filePattern.MatchString(value):
			words = append(words, body.LinkTag(value, value))
		case strings.Contains(value, " ") || i >= len(c.Positional) || isInSentence:
			words = append(words, value)
		}
	}
	kept := strings.Join(words, " ")
	w.Note(source.Note{
		Topic: model.TopicMarkup, Typed: c.Typed,
		Message: model.Say("%s is not known here, so only its words are kept.", source.Excerpt(c.Typed)),
	})
	inner := c.Inner()
	switch {
	case strings.Contains(inner, "\n"):
		w.Block(w.titled(kept, body.Dedent(strings.Trim(inner, "\n"))))
	case w.InHTML && builderPattern.MatchString(c.Name):
		w.WriteString("<div>" + kept + "</div><div>" + inner + "</div>")
	case kept != "" && inner != "":
		w.WriteString(kept + " " + inner)
	default:
		w.WriteString(kept + inner)
	}
}
