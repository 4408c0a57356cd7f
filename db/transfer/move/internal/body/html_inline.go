package body

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

var (
	marks = map[string]string{
		"b": "**", "strong": "**", "i": "*", "em": "*", "cite": "*", "s": "~~", "del": "~~",
		"strike": "~~",
	}
	// asOne are the elements whose content is not Markdown.
	asOne = setOf("code kbd tt samp var sup sub pre table ul ol dl figure picture video audio iframe object script style svg form button select textarea noscript")
)

// placedTag is a tag within a paragraph.
type placedTag struct {
	tag
	span
}

// convertInline converts the tags that stand within lines. One that nothing closes was meant as text, and stays.
func convertInline(text string, note source.Noter) string {
	d := parse(theirParser, text)
	var block ast.Node
	var open []placedTag
	d.each(func(node ast.Node) {
		raw, isHTML := node.(*ast.RawHTML)
		if node.Type() == ast.TypeBlock {
			block, open = node, nil
		}
		if !isHTML || raw.Segments.Len() == 0 {
			return
		}
		place := span{raw.Segments.At(0).Start, raw.Segments.At(raw.Segments.Len() - 1).Stop}
		typed := text[place.start:place.end]
		t, isTag := readTag(typed)
		opening := len(open) - 1
		for opening >= 0 && open[opening].name != t.name {
			opening--
		}
		switch {
		case strings.HasPrefix(typed, "<!--"):
			d.replace(place.start, place.end, "")
		case !isTag || !t.isKnown():
		case t.name == "br":
			d.breakLine(block, place)
		case t.closes && opening >= 0:
			d.convertPair(open[opening], place, note)
			open = slices.Delete(open, opening, len(open))
		case t.name == "img" || t.name == "embed" || t.name == "input":
			d.replace(place.start, place.end, model.OneLine(FromHTML(typed, note)))
		case t.name == "details" && t.closes:
			d.replace(place.start, place.end, foldMark(typed))
		case alone[t.name],
			wrappers[t.name] && (t.closes || t.attributes != ""),
			t.name == "a" && strings.HasSuffix(typed, "/>"):
			d.replace(place.start, place.end, " ")
		case !t.closes:
			open = append(open, placedTag{t, place})
		}
	})
	return d.edited()
}

func (d *document) breakLine(block ast.Node, place span) {
	lines, _ := linesOf(block)
	line := d.text[d.lineStart(place.start):d.lineEnd(place.end)]
	before, after := d.text[min(lines.start, place.start):place.start], d.text[place.end:max(lines.end, place.end)]
	isAtEdge := strings.TrimSpace(after) == "" || strings.TrimSpace(before) == ""
	switch rest, _, _ := strings.Cut(after, "\n"); {
	case block.Kind() == ast.KindHeading || strings.Contains(line, "|") || isAtEdge:
		d.replace(place.start, place.end, " ")
	case strings.TrimSpace(rest) == "":
		d.replace(place.start, place.end+len(rest), "  ")
	default:
		d.replace(place.start, place.end, "  \n"+d.margin(lines.start))
	}
}

func (d *document) convertPair(opening placedTag, closing span, note source.Noter) {
	inner := d.text[opening.end:closing.start]
	before, after := marks[opening.name], marks[opening.name]
	switch address := attributesOf(d.text[opening.start:opening.end])["href"]; {
	case asOne[opening.name] && !strings.Contains(inner, "]("):
		converted := FromHTML(d.text[opening.start:closing.end], note)
		if strings.Contains(d.text[d.lineStart(opening.start):opening.start], "|") {
			converted = strings.ReplaceAll(model.OneLine(converted), "|", `\|`)
		} else if strings.Contains(converted, "\n") {
			converted = "\n\n" + converted + "\n\n"
		}
		d.replace(opening.start, closing.end, converted)
		return
	case strings.TrimSpace(inner) == "":
		before, after = "", ""
	case opening.name == "a" && address != "":
		before = "["
		after = "](" + model.EscapeURL(strings.TrimSpace(address)) + ")"
	case opening.name == "q":
		before, after = "“", "”"
	}
	// A mark must touch its words.
	lead, trail := len(inner)-len(strings.TrimLeft(inner, " ")), len(inner)-len(strings.TrimRight(inner, " "))
	if before == "" {
		lead, trail = 0, 0
	}
	d.replace(opening.start, opening.end+lead, inner[:lead]+before)
	d.replace(closing.start-trail, closing.end, after+inner[len(inner)-trail:])
}
