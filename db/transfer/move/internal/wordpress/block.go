package wordpress

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

var (
	// emptyBlock is one that WordPress fills in when it shows the page.
	emptyBlock = regexp.MustCompile(`<!--\s*wp:([\w/-]+)\s*(\{[^>]*?\})?\s*/-->`)
	blockRef   = regexp.MustCompile(`"ref":\s*(\d+)`)
	blockCode  = regexp.MustCompile(`<!--\s*wp:[\w/-]*code \{[^>]*?"language":"([\w+#-]+)"[^>]*?-->\s*<pre`)
	blockMark  = regexp.MustCompile(`<!--\s*(/?)wp:([\w/-]+)[^>]*?(/?)-->`)
	hiddenMark = regexp.MustCompile(`"blockVisibility":\s*false|"hideBlock":\s*true`)
)

func (r *reader) fillBlocks(it *item, content string, note source.Noter) string {
	added := 0
	filled := emptyBlock.ReplaceAllStringFunc(content, func(typed string) string {
		name := emptyBlock.FindStringSubmatch(typed)[1]
		if ref := blockRef.FindStringSubmatch(typed); name == "block" && ref != nil && added < source.MaxTextBytes {
			if reused := r.byID[ref[1]]; reused != nil && reused.Type == "wp_block" && r.whyHidden(reused).IsZero() {
				added += len(reused.text(false).text)
				return reused.text(false).text
			}
		}
		if list := footnotesOf(it); name == "footnotes" && list != "" && added < source.MaxTextBytes {
			added += len(list)
			return list
		}
		if name == "latest-posts" {
			return "<p>" + body.ArticlesBlock + "</p>"
		}
		message := model.Say("The block %s was filled in by WordPress, and was left out.", name)
		note(source.Note{Topic: model.TopicMarkup, Typed: typed, Message: message})
		return ""
	})
	return blockCode.ReplaceAllString(filled, `<pre data-lang="$1"`)
}

func footnotesOf(it *item) string {
	var footnotes []struct{ Content string }
	if json.Unmarshal([]byte(it.meta("footnotes")), &footnotes) != nil {
		return ""
	}
	var list strings.Builder
	for _, footnote := range footnotes {
		list.WriteString("<li>" + footnote.Content + "</li>")
	}
	return "<ol>" + list.String() + "</ol>"
}

// withoutHiddenBlocks takes out those that WordPress was told not to show, with the blocks inside them.
func withoutHiddenBlocks(content string, note source.Noter) string {
	var kept strings.Builder
	from, depth := 0, 0
	leaveOut := func(end int) {
		message := model.Say("A block that WordPress did not show was left out.")
		note(source.Note{
			Topic: model.TopicMarkup, Typed: blockMark.FindString(content[from:end]), Message: message,
			Private: content[from:end],
		})
		from = end
	}
	for _, at := range blockMark.FindAllStringSubmatchIndex(content, -1) {
		closes, isEmpty := at[3] > at[2], at[7] > at[6]
		switch {
		case depth == 0 && (closes || !hiddenMark.MatchString(content[at[0]:at[1]])):
			continue
		case depth == 0:
			kept.WriteString(content[from:at[0]])
			from = at[0]
		}
		if closes {
			depth--
		} else if !isEmpty {
			depth++
		}
		if depth == 0 {
			leaveOut(at[1])
		}
	}
	if depth > 0 {
		leaveOut(len(content))
	}
	return kept.String() + content[from:]
}
