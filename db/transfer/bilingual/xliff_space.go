package bilingual

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// openingLine matches the start of an element whose content has lines of its own. No text of a site starts so.
	openingLine  = regexp.MustCompile(`^\s*\n([ \t]*)`)
	indentedLine = regexp.MustCompile(`\n[ \t]+\S`)
	wrappedLine  = regexp.MustCompile(`(\S)[ \t]*\n[ \t]+`)
)

// isLaidOut reports whether the file's own indentation has got into the passage.
// Formatters indent segments in spite of xml:space.
func (p passage) isLaidOut() bool {
	if len(p.runs) == 0 {
		return false
	}
	opensWithSegment := len(p.runs) > 1 && blank(p.runs[0].text)
	return openingLine.MatchString(p.runs[0].text) && (!p.preserved || opensWithSegment)
}

// asSource is the text without the file's indentation.
func (p passage) asSource() string {
	if !p.isLaidOut() {
		return p.String()
	}
	return strings.TrimSpace(unindent(p.String(), p.margin()))
}

func (p passage) margin() string { return openingLine.FindStringSubmatch(p.runs[0].text)[1] }

// unindent takes a margin off the lines after the first, if all have it. Otherwise their indentation is Markdown's.
func unindent(text, margin string) string {
	if len(text) <= len(margin) {
		return text
	}
	_, rest, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(rest) {
		if !blank(line) && !strings.HasPrefix(line, margin) {
			return text
		}
	}
	return strings.ReplaceAll(text, "\n"+margin, "\n")
}

// unwrap joins the lines that a formatter has made of a long one.
func unwrap(text string) string { return wrappedLine.ReplaceAllString(text, "$1 ") }

// sharedMargin is the indentation that all lines after the first have.
func sharedMargin(text string) string {
	_, rest, _ := strings.Cut(text, "\n")
	margin, found := "", false
	for line := range strings.Lines(rest) {
		if own := leadingSpace(line); !blank(line) && (!found || len(own) < len(margin)) {
			margin, found = own, true
		}
	}
	return margin
}

func leadingSpace(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
}

// asTarget is the text that the translator saw:
// without the file's indentation, and with the source's space between segments.
func (p passage) asTarget(source string, segmented passage) string {
	runs, seams := p.unindented(source), segmented.seamsIn(source)
	laidOut := p.isLaidOut()
	var text strings.Builder
	for i, run := range runs {
		if run.isSegment || i == 0 || i == len(runs)-1 || !blank(run.text) {
			text.WriteString(run.text)
			continue
		}
		before, next := runs[i-1].text, runs[i+1]
		seam, known := seams[next.id]
		delete(seams, next.id) // Or a repeated id could repeat a long seam until it fills the memory.
		isLayout := laidOut || !p.preserved && strings.Contains(run.text, "\n")
		switch {
		case run.text != "" && (!isLayout || !known):
			text.WriteString(run.text)
		case trailingSpace(before) != "" || leadingSpace(next.text) != "" || next.text == "":
		case known:
			text.WriteString(seam)
		default:
			text.WriteByte(' ')
		}
	}
	if laidOut || !p.preserved && leadingSpace(source) == "" {
		return leadingSpace(source) + strings.TrimSpace(text.String())
	}
	return text.String()
}

// unindented goes by the source to tell a formatter's lines and indentation from Markdown's.
func (p passage) unindented(source string) []run {
	runs := slices.Clone(p.runs)
	margin := ""
	if p.isLaidOut() {
		margin = p.margin()
	} else if !indentedLine.MatchString(source) {
		margin = sharedMargin(p.String())
	}
	isOneLine := source != "" && !strings.Contains(source, "\n")
	for i, run := range runs {
		if p.preserved && run.isSegment || p.preserved && !p.isLaidOut() {
			continue
		}
		if isOneLine && blank(run.text) && run.text != "" {
			run.text = " "
		} else if isOneLine {
			run.text = unwrap(run.text)
		}
		runs[i].text = unindent(run.text, margin)
	}
	return runs
}

// seamsIn finds the white space before each segment, by its id.
// The source has it as it was exported, and a seg-source may not.
func (p passage) seamsIn(source string) map[string]string {
	seams := map[string]string{}
	laidOut := p.isLaidOut()
	for i, run := range p.runs {
		if !run.isSegment || run.id == "" || blank(run.text) {
			continue
		}
		before, rest, found := strings.Cut(source, strings.TrimSpace(run.text))
		source = rest
		switch {
		case found:
			seams[run.id] = trailingSpace(before)
		case !laidOut:
			seams[run.id] = cmp.Or(trailingSpace(p.runs[i-1].text), " ")
		}
	}
	return seams
}
