package textdiff

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// rewrite replaces the lines from start up to end.
type rewrite struct {
	start, end int
	lines      []string
	mine       bool
}

// Merge applies two people's changes to a Markdown body.
// Where they clash, the first result has mine and the second theirs.
func Merge(base, mine, theirs string) (withMine, withTheirs string) {
	lines := linesOf(base)
	rewrites := slices.Concat(rewritesOf(lines, linesOf(mine), true), rewritesOf(lines, linesOf(theirs), false))
	slices.SortStableFunc(rewrites, func(a, b rewrite) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	twins := twinsAmong(rewrites)
	var favouringMine, favouringTheirs []rewrite
	for len(rewrites) > 0 {
		count := countEntangled(rewrites)
		for _, each := range rewrites[:count] {
			agreed := count == 1 && !twins[each.addition()]
			if agreed || each.mine {
				favouringMine = append(favouringMine, each)
			}
			if agreed || !each.mine {
				favouringTheirs = append(favouringTheirs, each)
			}
		}
		rewrites = rewrites[count:]
	}
	withMine = rewritten(lines, favouringMine)
	withTheirs = rewritten(lines, favouringTheirs)
	// Of two footnotes with one label, the page would show the first in both places.
	doubledBefore := max(doubledFootnotes(mine), doubledFootnotes(theirs))
	if max(doubledFootnotes(withMine), doubledFootnotes(withTheirs)) > doubledBefore {
		return mine, theirs
	}
	return withMine, withTheirs
}

// twinsAmong finds the additions that both people made, wherever each put them. Both may have moved one paragraph.
func twinsAmong(rewrites []rewrite) map[string]bool {
	mine, twins := map[string]bool{}, map[string]bool{}
	for _, each := range rewrites {
		if each.mine && each.addition() != "" {
			mine[each.addition()] = true
		}
	}
	for _, each := range rewrites {
		if !each.mine && mine[each.addition()] {
			twins[each.addition()] = true
		}
	}
	return twins
}

// addition is the lines of a rewrite that only adds.
// They are sorted, since a diff may start anywhere among lines that repeat.
func (r rewrite) addition() string {
	if r.start != r.end {
		return ""
	}
	return strings.Join(slices.Sorted(slices.Values(r.lines)), "")
}

var footnotePattern = regexp.MustCompile(`(?m)^ {0,3}\[\^[^\]\s]+\]:`)

func doubledFootnotes(body string) int {
	labels := footnotePattern.FindAllString(strings.ToLower(body), -1)
	return len(labels) - len(slices.Compact(slices.Sorted(slices.Values(labels))))
}

// countEntangled counts the rewrites at the start of a sorted list that can only be taken from one person.
func countEntangled(rewrites []rewrite) int {
	last := rewrites[0]
	for i, next := range rewrites[1:] {
		if !last.clashes(next) {
			return i + 1
		}
		if next.end >= last.end {
			last = next
		}
	}
	return len(rewrites)
}

func (r rewrite) clashes(next rewrite) bool {
	switch {
	case next.start != r.end:
		return next.start < r.end
	case r.mine == next.mine:
		return false
	case r.start == next.end: // Both add at one place, and nothing says which comes first.
		return true
	case len(r.lines) == 0 && len(next.lines) > 0 && !strings.HasPrefix(next.lines[0], "\n\n"):
		// It goes on from a line that is gone.
		return true
	}
	// What both have written must not stand twice.
	written := map[string]bool{}
	for _, line := range r.lines {
		written[line] = true
	}
	return slices.ContainsFunc(next.lines, func(line string) bool { return written[line] })
}

var linePattern = regexp.MustCompile(`\n+(?:[ >]*\|[^\n]*(?:\n[ >]*\|[^\n]*)*|[^\n]*)`)

// linesOf keeps each line with the empty ones before it, which would otherwise match each other anywhere.
// A table counts as one line, since its rows must agree on their columns.
func linesOf(body string) []string {
	if body == "" {
		return nil
	}
	return linePattern.FindAllString("\n\n"+body, -1)
}

func rewritten(lines []string, rewrites []rewrite) string {
	var result []string
	at := 0
	for _, each := range rewrites {
		result = append(append(result, lines[at:each.start]...), each.lines...)
		at = each.end
	}
	return strings.TrimLeft(strings.Join(append(result, lines[at:]...), ""), "\n")
}

func rewritesOf(before, after []string, mine bool) []rewrite {
	var rewrites []rewrite
	pending := rewrite{mine: mine}
	for _, part := range diffPieces(before, after) {
		switch part.operation {
		case diffmatchpatch.DiffDelete:
			pending.end += len(part.pieces)
		case diffmatchpatch.DiffInsert:
			pending.lines = append(pending.lines, part.pieces...)
		case diffmatchpatch.DiffEqual:
			rewrites = append(rewrites, pending.lineByLine()...)
			next := pending.end + len(part.pieces)
			pending = rewrite{start: next, end: next, mine: mine}
		}
	}
	return append(rewrites, pending.lineByLine()...)
}

// lineByLine splits a rewrite that keeps the number of lines, since each of them is an edit of its own.
func (r rewrite) lineByLine() []rewrite {
	if r.end-r.start != len(r.lines) {
		return []rewrite{r}
	}
	var each []rewrite
	for i, line := range r.lines {
		each = append(each, rewrite{start: r.start + i, end: r.start + i + 1, lines: []string{line}, mine: r.mine})
	}
	return each
}
