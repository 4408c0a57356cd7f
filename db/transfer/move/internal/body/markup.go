package body

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// A template's tags are written as HTML, which then converts alike in a page of Markdown and in one of HTML.

// CodeTag is a block of code.
func CodeTag(language, code string) string {
	escaped := html.EscapeString(strings.Trim(code, "\n"))
	return fmt.Sprintf(`<pre><code class="language-%s">%s</code></pre>`, html.EscapeString(language), escaped)
}

// ImageTag is an image, or a video.
func ImageTag(address, alt, caption string) string {
	return fmt.Sprintf(`<img src="%s" alt="%s" title="%s">`,
		html.EscapeString(address), html.EscapeString(model.OneLine(alt)), html.EscapeString(Words(caption)))
}

// LinkTag is a link, whose text may be Markdown.
func LinkTag(address, text string) string {
	return fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(address), text)
}

// FoldTag is text under a title that unfolds it.
func FoldTag(title, text string) string {
	return "<details><summary>" + html.EscapeString(title) + "</summary>\n\n" + text + "\n\n</details>"
}

// Callout is Markdown in a box. It takes the names that themes use for the kinds.
func Callout(kind, title, text string) string {
	kind, known := map[string]string{
		"tip": "TIP", "success": "TIP", "important": "IMPORTANT", "warning": "WARNING", "warn": "WARNING",
		"caution": "CAUTION", "danger": "CAUTION", "error": "CAUTION",
	}[strings.ToLower(kind)]
	if !known {
		kind = "NOTE"
	}
	if title != "" {
		text = "**" + title + "**\n\n" + text
	}
	return "> [!" + kind + "]\n> " + strings.ReplaceAll(text, "\n", "\n> ")
}

// Output collects a template's text, and sets blocks apart within the list or the quote that they stand in.
type Output struct{ strings.Builder }

// Line is what has been written since the last line break.
func (o *Output) Line() string { return o.String()[strings.LastIndexByte(o.String(), '\n')+1:] }

// Block writes something that needs lines of its own. In a table's row, it can have none.
func (o *Output) Block(markup string) {
	line := o.Line()
	margin := line[:len(line)-len(strings.TrimLeft(line, " \t>"))]
	if strings.HasPrefix(line[len(margin):], "|") {
		o.WriteString(model.OneLine(markup))
		return
	}
	if marker := listMarker.FindString(line[len(margin):]); marker != "" {
		margin += strings.Repeat(" ", len(marker))
	}
	before := "\n\n"
	if len(line) == len(margin) {
		before = "\n"
	}
	o.WriteString(strings.ReplaceAll(before+markup+"\n\n", "\n", "\n"+margin))
}

// Picture is Block at the start of a line, and else leaves an image within its sentence or link.
func (o *Output) Picture(markup string) {
	if strings.Trim(o.Line(), " \t>") == "" {
		o.Block(markup)
	} else {
		o.WriteString(markup)
	}
}

// InAddress reports whether what comes next is the target of a link or an image.
func (o *Output) InAddress() bool {
	line := o.Line()
	return addressStart.MatchString(line[max(0, len(line)-200):])
}

var (
	listMarker   = regexp.MustCompile(`^([-*+]|\d{1,9}[.)]) +`)
	addressStart = regexp.MustCompile(`(\]\( *<?|\]: *|(href|src)=["']?)[^\s()"']*$`)
)
