package body

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	// wrappers only lay out what is in them, which may be Markdown.
	wrappers = setOf("div center section article aside main header footer nav")
	// alone are elements that are meant as such even when nothing closes them.
	alone = setOf("br hr wbr p li dt dd td th tr tbody thead")
	// needSource are markup only if they have an attribute: a sentence may well speak of <img>.
	needSource = setOf("img source track embed param input link meta col area iframe script")
	known      = setOf("a abbr acronym address audio b big blockquote body button caption cite code colgroup del details dfn dl em fieldset " +
		"figcaption figure font form h1 h2 h3 h4 h5 h6 head html i iframe ins kbd label legend mark noscript object ol optgroup option picture " +
		"pre q s samp script select small span strike strong style sub summary sup svg canvas table template textarea tfoot time title tt u ul var video")

	tagPattern = regexp.MustCompile(`(?s)<(/?)([A-Za-z][^\s/<>]*)((?:"[^"]*"|'[^']*'|[^'"<>])*)>`)
)

// tag is an opening or a closing tag.
type tag struct {
	name, attributes string
	closes           bool
}

func readTag(typed string) (tag, bool) {
	match := tagPattern.FindStringSubmatch(typed)
	if match == nil || !strings.HasPrefix(typed, match[0]) {
		return tag{}, false
	}
	return tag{
		name: strings.ToLower(match[2]), attributes: strings.Trim(match[3], "/ \t\n"),
		closes: match[1] == "/",
	}, true
}

func (t tag) isKnown() bool {
	return known[t.name] || wrappers[t.name] || alone[t.name] || needSource[t.name] && (t.attributes != "" || t.closes)
}

// keepAngleBrackets escapes what only looks like a tag, such as <slot> or <stdio.h>, which a parser would swallow.
func keepAngleBrackets(markup string) string {
	return tagPattern.ReplaceAllStringFunc(markup, func(typed string) string {
		t, _ := readTag(typed)
		// Word's own, and a custom element with a hyphen, are markup though we do not know them.
		isCustom := strings.Contains(t.name, "-") && strings.Contains(markup, "</"+t.name)
		isOthers := strings.HasPrefix(t.name, "o:") || isCustom
		if t.isKnown() || isOthers {
			return typed
		}
		return html.EscapeString(typed)
	})
}

// endOfElement finds where the element ends that opens a text, or returns -1.
func endOfElement(markup, name string) int {
	depth := 0
	for at := 0; ; {
		match := tagPattern.FindStringSubmatchIndex(markup[at:])
		if match == nil {
			return -1
		}
		t, _ := readTag(markup[at+match[0] : at+match[1]])
		at += match[1]
		if t.name == name && !t.closes {
			depth++
		} else if t.name == name {
			depth--
		}
		if depth <= 0 {
			return at
		}
	}
}
