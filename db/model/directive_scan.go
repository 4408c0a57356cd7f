package model

import (
	"iter"
	"regexp"
	"strings"
)

// Reading a body line by line is much quicker than parsing it. A test in views/markdown holds the two together.

var (
	fencePattern    = regexp.MustCompile("^ {0,3}(`{3,}|~{3,})(.*)")
	listItemPattern = regexp.MustCompile(`^ {0,3}(?:[-+*]|\d{1,9}[.)]) {1,4}`)
	// misspeltPattern is a whole line in the shape of a directive.
	misspeltPattern = regexp.MustCompile(`^::[A-Za-z]+\s*(\{.*\})?$`)
)

// topLines yields the lines of a body that are outside its code and its lists.
func topLines(body string) iter.Seq[string] {
	return func(yield func(string) bool) {
		openFence, listIndent := "", ""
		for line := range strings.Lines(body) {
			inList := listIndent != "" && strings.HasPrefix(line, listIndent)
			if strings.TrimSpace(line) == "" || inList || line[0] == '\t' {
				continue
			}
			listIndent = ""
			switch fence := fencePattern.FindStringSubmatch(line); {
			case openFence != "":
				if fence != nil && strings.HasPrefix(fence[1], openFence) && strings.TrimSpace(fence[2]) == "" {
					openFence = ""
				}
			case fence != nil && (fence[1][0] == '~' || !strings.Contains(fence[2], "`")):
				openFence = fence[1]
			case listItemPattern.MatchString(line):
				listIndent = strings.Repeat(" ", len(listItemPattern.FindString(line)))
			case !strings.HasPrefix(line, "    ") && !yield(line):
				return
			}
		}
	}
}

// DirectivesIn lists those of a body that can take effect.
func DirectivesIn(body string) []Directive {
	if !strings.Contains(body, "::") {
		return nil
	}
	var directives []Directive
	for line := range topLines(body) {
		if directive, found := ReadDirective(line); found && len(directives) < MaxBlocks {
			directives = append(directives, directive)
		}
	}
	return directives
}

// StrayColons finds the first line of a body that looks like a directive and yet neither starts nor
// ends a block, or "".
func StrayColons(body string) string {
	if !strings.Contains(body, "::") {
		return ""
	}
	open := 0
	for line := range topLines(body) {
		line = strings.TrimSpace(line)
		switch directive, found := ReadDirective(line); {
		case found && directive.Block.Wraps:
			open++
		case found || !strings.HasPrefix(line, ":::") && !misspeltPattern.MatchString(line):
		case open > 0 && strings.Trim(line, ":") == "":
			open--
		default:
			return line
		}
	}
	return ""
}
