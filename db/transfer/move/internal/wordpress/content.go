package wordpress

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/shortcode"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
	"github.com/imprint-cms/imprint/views/markdown"
)

var (
	shortcodeTag   = regexp.MustCompile(`\[(/?)([A-Za-z][\w-]*)((?:[\s=][^\[\]]*?)?)(/?)\]`)
	settingPattern = regexp.MustCompile(`(?s)^\s.*\w(=| = ?["'“”])`)
	codeElement    = regexp.MustCompile(`(?is)<pre\b.*?</pre>|<code\b.*?</code>|<!--.*?-->`)
	// codeColorer is a plug-in's shortcode, whose name holds its settings and the language.
	codeColorer = regexp.MustCompile(`^cc[a-z]{0,6}(?:_(\w+))?$`)
	imageFirst  = regexp.MustCompile(`(?is)^\s*((?:<a\b[^>]*>\s*)?<img\b[^>]*>(?:\s*</a>)?)(.*)`)
)

func (r *reader) convert(it *item, note source.Noter) string {
	content := it.text(false).text
	if len(content) > source.MaxTextBytes {
		note(source.Note{
			Topic: model.TopicText,
			Message: model.Say("This text is over the limit of %d MB, and its end was left out.",
				source.MaxTextBytes>>20),
		})
		content = strings.ToValidUTF8(content[:source.MaxTextBytes], "")
	}
	if it.meta("_elementor_data") != "" || it.meta("_fl_builder_data") != "" {
		note(source.Note{
			Topic:   model.TopicText,
			Message: model.Say("A page builder laid this out. Only the text that it left in the export is here."),
		})
	}
	markup := r.expandShortcodes(it, r.fillBlocks(it, withoutHiddenBlocks(content, note), note), note)
	if strings.Contains(content, "<!-- wp:") {
		return body.FromHTML(markup, note)
	}
	return body.FromTypedHTML(markup, note)
}

// expandShortcodes takes a word in square brackets for one only if it is known, has arguments, or is closed.
func (r *reader) expandShortcodes(it *item, content string, note source.Noter) string {
	matches, code := shortcodeTag.FindAllStringSubmatchIndex(content, -1), codeElement.FindAllStringIndex(content, -1)
	var tags []shortcode.Tag
	closed := map[string]bool{}
	for _, at := range matches {
		closed[strings.ToLower(content[at[4]:at[5]])] = closed[strings.ToLower(content[at[4]:at[5]])] || at[3] > at[2]
	}
	for _, at := range matches {
		tag := shortcode.Tag{
			Start: at[0], End: at[1], Closes: at[3] > at[2],
			Name: strings.ToLower(content[at[4]:at[5]]), Arguments: content[at[6]:at[7]],
			Alone: at[9] > at[8],
		}
		for len(code) > 0 && code[0][1] <= tag.Start {
			code = code[1:]
		}
		inCode := len(code) > 0 && code[0][0] <= tag.Start && !isCode(tag.Name)
		isEscaped := strings.HasSuffix(content[:tag.Start], "[") && strings.HasPrefix(content[tag.End:], "]")
		isKnown := slices.Contains(strings.Fields("gallery playlist youtube vimeo wpvideo gist contact-form"), tag.Name)
		// Not buf[i = 0], nor input[type=password].
		hasSettings := settingPattern.MatchString(tag.Arguments)
		if !inCode && !isEscaped && (isKnown || closed[tag.Name] || hasSettings) {
			tags = append(tags, tag)
		}
	}
	return shortcode.Expander{
		Text:  content,
		New:   func() shortcode.Writer { return shortcode.Writer{Output: &body.Output{}, Note: note, InHTML: true} },
		Write: func(w shortcode.Writer, call shortcode.Call) { r.write(w, call, it) },
	}.Expand(tags)
}

func isCode(name string) bool {
	isCodeTag := name == "code" || name == "sourcecode" || name == "source"
	return isCodeTag || codeColorer.MatchString(name) || slices.Contains(markdown.CodeLanguages(), name)
}

func (r *reader) write(w shortcode.Writer, call shortcode.Call, it *item) {
	for name, value := range call.Named {
		call.Named[name] = html.UnescapeString(value)
	}
	switch {
	case call.Paired && isCode(call.Name):
		language := cmp.Or(call.Get(-1, "language", "lang"), codeColorer.ReplaceAllString(call.Name, "$1"))
		if language == "code" || strings.HasPrefix(language, "source") {
			language = ""
		}
		w.WriteString(body.CodeTag(language, html.UnescapeString(call.Raw)))
	case call.Name == "caption" || call.Name == "wp_caption":
		image, caption := call.Inner(), call.Named["caption"]
		if part := imageFirst.FindStringSubmatch(image); part != nil {
			image, caption = part[1], cmp.Or(caption, part[2])
		}
		w.WriteString("<figure>" + image + "<figcaption>" + caption + "</figcaption></figure>")
	case call.Name == "gallery" || call.Name == "playlist":
		w.WriteString(r.gallery(call, it))
	case call.Name == "embed":
		address := html.UnescapeString(strings.TrimSpace(call.Raw))
		w.WriteString(`<iframe src="` + html.EscapeString(address) + `"></iframe>`)
	default:
		w.Write(call)
	}
}

// gallery has the attachments that it names, or else the item's own.
func (r *reader) gallery(call shortcode.Call, it *item) string {
	var shown []*item
	for id := range strings.SplitSeq(call.Get(-1, "ids", "include"), ",") {
		shown = append(shown, r.byID[strings.TrimSpace(id)])
	}
	if call.Get(-1, "ids", "include") == "" {
		shown = slices.DeleteFunc(slices.Clone(r.items), func(each *item) bool {
			return each.Parent != it.ID || !sizeMark.MatchString(each.URL)
		})
	}
	var figures strings.Builder
	for _, each := range shown {
		if each != nil && each.Type == "attachment" {
			alt := body.Words(each.meta("_wp_attachment_image_alt"))
			figures.WriteString("<p>" + body.ImageTag(each.URL, alt, each.text(true).text) + "</p>")
		}
	}
	return `<div class="gallery">` + figures.String() + "</div>"
}
