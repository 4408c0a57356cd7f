package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// MergeTyping is Merge for a form, where two people may also edit different paragraphs of one body.
// A body's Conflict has both people's other paragraphs on each of its sides, so choosing loses none.
func MergeTyping(base, mine, theirs Item) (Item, []Conflict) {
	merged, conflicts := Merge(base, mine, theirs)
	var left []Conflict
	for _, conflict := range conflicts {
		if slot := conflict.Slot; slot.Field.Type == Markdown {
			conflict.Mine, conflict.Theirs = mergeBodies(base.Value(slot), conflict.Mine, conflict.Theirs)
			if conflict.Mine == conflict.Theirs {
				merged.Values[slot.Path] = conflict.Mine
				continue
			}
		}
		left = append(left, conflict)
	}
	return merged.Tidy(), left
}

// rewrite replaces the lines from start up to end.
type rewrite struct {
	start, end int
	lines      []string
	mine       bool
}

// mergeBodies applies two people's changes to a body. Where they clash, the first result has mine and the second theirs.
func mergeBodies(base, mine, theirs string) (withMine, withTheirs string) {
	lines := linesOf(base)
	rewrites := slices.Concat(rewritesOf(lines, linesOf(mine), true), rewritesOf(lines, linesOf(theirs), false))
	slices.SortStableFunc(rewrites, func(a, b rewrite) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var favouringMine, favouringTheirs []rewrite
	for len(rewrites) > 0 {
		count := countEntangled(rewrites)
		for _, each := range rewrites[:count] {
			if count == 1 || each.mine {
				favouringMine = append(favouringMine, each)
			}
			if count == 1 || !each.mine {
				favouringTheirs = append(favouringTheirs, each)
			}
		}
		rewrites = rewrites[count:]
	}
	return rewritten(lines, favouringMine), rewritten(lines, favouringTheirs)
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
	}
	// A save that is sent twice must not add its lines twice.
	return slices.ContainsFunc(r.lines, func(line string) bool { return slices.Contains(next.lines, line) })
}

var linePattern = regexp.MustCompile(`\n+[^\n]*`)

// linesOf keeps each line with the empty ones before it, which would otherwise match each other anywhere.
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
