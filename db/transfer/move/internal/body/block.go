package body

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

// ownMark is a character that no text has. It starts each directive that was made here until
// settleBlocks knows whether that can stand where it has ended up.
const ownMark = "\ufdd0"

const (
	openGallery = ownMark + ":::gallery"
	closeBlock  = ownMark + ":::"
	// ArticlesBlock stands in for a template's own list of posts.
	ArticlesBlock = ownMark + `::articles{count="10"}`
)

var titleEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "<", "‹", ">", "›", "](", "] (")

func openFold(title string) string {
	title = titleEscaper.Replace(cmp.Or(model.OneLine(title), "…"))
	return fmt.Sprintf(`%s:::details{title="%s"}`, ownMark, title)
}

// WithoutArticlesBlock is for the text of a page that lists them anyway.
func WithoutArticlesBlock(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(text, ArticlesBlock, ""))
}

// settleBlocks keeps each block that is whole, outside any list, and within the limit. Of the others, the words stay.
func settleBlocks(text string) string {
	lines := strings.Split(text, "\n")
	var open []int
	kept, count := map[int]bool{}, 0
	for i, line := range lines {
		switch typed := strings.TrimSpace(line); {
		case !strings.Contains(line, ownMark):
		case typed == ArticlesBlock:
			kept[i] = line == typed && count < model.MaxBlocks
			count++
		case !strings.HasSuffix(typed, closeBlock):
			open = append(open, i)
		case len(open) > 0:
			first := open[len(open)-1]
			open = open[:len(open)-1]
			isEmpty := lines[first] == openGallery && !strings.Contains(strings.Join(lines[first:i], "\n"), "![")
			isOurs := line == closeBlock && strings.HasPrefix(lines[first], ownMark)
			kept[i] = isOurs && !isEmpty && count < model.MaxBlocks
			kept[first] = kept[i]
			count++
		}
	}
	for i, line := range lines {
		before, typed, marked := strings.Cut(line, ownMark)
		if !marked {
			continue
		}
		directive, _ := model.ReadDirective(typed)
		switch title := directive.Arguments["title"]; {
		case kept[i]:
			lines[i] = typed
		case title != "":
			lines[i] = before + "**" + markdown.Escape(title) + "**"
		case directive.Block != nil || strings.TrimSpace(typed) == ":::":
			lines[i] = before
		}
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), ownMark, "")
}
