package markdown

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Markdown has no raised or lowered text, and without it 10⁶ would read as 106.

const levelSigns = "0123456789+-−=()"

var (
	raisedSigns    = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
	loweredSigns   = []rune("₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
	readsAnywhere  = regexp.MustCompile(`^(st|nd|rd|th|TM|[®©™*†‡]+|\[.*\])?$`)
	scriptsPattern = regexp.MustCompile(`(?:^|;)vertical-align:(super|sub)`)
)

// keepScript writes raised or lowered text in Unicode's signs, or else as in 2^(n).
func keepScript(node *html.Node) {
	level := node.Data
	if match := scriptsPattern.FindStringSubmatch(style(node)); match != nil {
		level = match[1][:3]
	}
	if node.Type != html.ElementNode || level != "sup" && level != "sub" {
		return
	}
	for inner := range node.Descendants() {
		if inner.DataAtom == atom.A || inner.Data == syntaxElement {
			return
		}
	}
	typed := wordsIn(node)
	words := strings.TrimSpace(typed)
	if readsAnywhere.MatchString(words) || len(strings.Fields(words)) > 3 { // A sentence is only small print.
		return
	}
	for node.FirstChild != nil {
		node.RemoveChild(node.FirstChild)
	}
	spelled := strings.Replace(typed, words, spellScript(words, level == "sup"), 1)
	node.AppendChild(&html.Node{Type: html.TextNode, Data: spelled})
}

func spellScript(words string, raised bool) string {
	signs, mark := loweredSigns, "_"
	if raised {
		signs, mark = raisedSigns, "^"
	}
	var spelled []rune
	for _, sign := range words {
		at := slices.Index([]rune(levelSigns), sign)
		if at < 0 {
			return mark + "(" + words + ")"
		}
		spelled = append(spelled, signs[at])
	}
	return string(spelled)
}
