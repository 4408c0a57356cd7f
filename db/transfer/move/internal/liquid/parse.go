package liquid

import (
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
)

// No tag can have these names.
const (
	textNode   = " text"
	outputNode = " output"
)

type node struct {
	name, arguments string
	// typed is its opening tag, or its text.
	typed string
	// raw is all that stands between it and its end, if it is paired.
	paired   bool
	raw      string
	children []*node
	inCode   bool
	// end is where its opening tag ends.
	end int
}

var (
	tokenPattern = regexp.MustCompile(`(?s)\{\{(-?)(.*?)(-?)\}\}|\{%(-?)\s*(\w+|#)(.*?)(-?)%\}`)
	// What stands in these is not Liquid.
	verbatimEnds = map[string]*regexp.Regexp{
		"raw": endOf("raw"), "comment": endOf("comment"), "highlight": endOf("highlight"),
		"codeblock": endOf("codeblock"),
	}
)

func endOf(name string) *regexp.Regexp { return regexp.MustCompile(`\{%-?\s*end` + name + `\s*-?%\}`) }

// parse leaves a tag between backticks as text, since its author meant to show it.
func parse(text string, code body.Code) []*node {
	var nodes []*node
	open := map[string][]int{}
	for at, trim := 0, false; at < len(text); {
		match := tokenPattern.FindStringSubmatchIndex(text[at:])
		if match == nil {
			match = make([]int, 16)
			match[0] = len(text) - at
			match[1] = len(text) - at
		}
		part := func(i int) string { return text[at+max(match[2*i], 0) : at+max(match[2*i+1], 0)] }
		start, before := at+match[0], text[at:at+match[0]]
		n := &node{
			name: part(5), typed: part(0), end: at + match[1], inCode: code.Has(start),
			arguments: strings.TrimSpace(part(2) + part(6)),
		}
		if n.name == "" {
			n.name = outputNode
		}
		isShown := n.typed == "" || n.name != "raw" && n.name != outputNode && code.Fenced(start)
		if trim {
			before = strings.TrimLeft(before, " \t\n")
		}
		if part(1)+part(4) != "" && !n.inCode {
			before = strings.TrimRight(before, " \t\n")
		}
		trim, at = part(3)+part(7) != "" && !n.inCode, n.end
		nodes = append(nodes, &node{name: textNode, typed: before})

		name, closes := strings.CutPrefix(n.name, "end")
		switch {
		case isShown:
			nodes = append(nodes, &node{name: textNode, typed: n.typed})
		case verbatimEnds[n.name] != nil:
			at = readVerbatim(text, n)
			nodes = append(nodes, n)
		case closes:
			nodes = closeBlock(nodes, open, name, text[:start])
		default:
			open[n.name] = append(open[n.name], len(nodes))
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// readVerbatim returns where the text goes on. A block that is never closed takes the rest.
func readVerbatim(text string, n *node) int {
	rest := text[n.end:]
	end := verbatimEnds[n.name].FindStringIndex(rest)
	if end == nil {
		end = []int{len(rest), len(rest)}
	}
	n.paired, n.raw = true, rest[:end[0]]
	return n.end + end[1]
}

// closeBlock moves the nodes after a block's opening tag into it.
func closeBlock(nodes []*node, open map[string][]int, name, text string) []*node {
	for len(open[name]) > 0 {
		at := open[name][len(open[name])-1]
		open[name] = open[name][:len(open[name])-1]
		if at < len(nodes) && nodes[at].name == name && !nodes[at].paired {
			block := nodes[at]
			block.paired = true
			block.raw = text[block.end:]
			block.children = append([]*node(nil), nodes[at+1:]...)
			return nodes[:at+1]
		}
	}
	return nodes
}
