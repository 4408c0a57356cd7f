package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/imprint-cms/imprint/db/model"
)

// The limits are checked inside goldmark's cheap first pass, which finds the blocks, so they see
// the same paragraphs as the costly second pass would.
var sharedParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(limited{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(limited{anchorReader{parser.NewATXHeadingParser()}}, 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(limited{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(footnoteParser{}, 900),
			util.Prioritized(directiveParser{}, 950),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithParagraphTransformers(
			util.Prioritized(paragraphCheck(checkTable), 50),
			util.Prioritized(parser.LinkReferenceParagraphTransformer, 100),
			util.Prioritized(extension.NewTableParagraphTransformer(), 200),
			util.Prioritized(paragraphCheck(checkLength), 300),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(taskParser{}, 110),
			util.Prioritized(calloutParser{}, 120),
			util.Prioritized(footnoteUseParser{}, 130),
			util.Prioritized(referenceMarker{parser.NewLinkParser()}, 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(bareURLParser{}, 400),
			util.Prioritized(parser.NewEmphasisParser(), 500),
			util.Prioritized(extension.NewStrikethroughParser(), 500),
		),
	)
})

// refusal unwinds goldmark, which gives its extensions no way to return an error.
type refusal struct {
	model.Message
	// excerpt starts the line that is at fault, if one is.
	excerpt string
}

// RefusedAt returns the start of the line for which Render refuses a body, or "".
func RefusedAt(body string) string {
	_, refused := parseWithinLimits([]byte(body))
	return refused.excerpt
}

func parse(source []byte) (ast.Node, error) {
	root, refused := parseWithinLimits(source)
	if !refused.IsZero() {
		return nil, refused.Message
	}
	return root, nil
}

func parseWithinLimits(source []byte) (root ast.Node, refused refusal) {
	defer func() {
		switch stopped := recover().(type) {
		case nil:
		case refusal:
			refused = stopped
		default:
			panic(stopped)
		}
	}()
	return sharedParser().Parse(text.NewReader(source)), refusal{}
}

func tooDeep(limit int) model.Message {
	return model.Say("Lists, quotes or emphasis are nested more than %d deep. Flatten them.", limit)
}

func tooLarge() model.Message {
	return model.Say("This text would make a page of more than %d MB. Shorten it, or split it over several pages.", model.MaxRenderedBytes>>20)
}

func tooLong(source []byte, at int) refusal {
	fix := model.Say("The paragraph at line %d is over the limit of %d KB. Break it up with empty lines.",
		bytes.Count(source[:at], []byte("\n"))+1, model.MaxParagraphBytes>>10)
	return refusal{fix, excerptOf(source[at:])}
}

func excerptOf(text []byte) string {
	const enough = 80
	line, _, _ := bytes.Cut(text[:min(len(text), enough)], []byte("\n"))
	return string(bytes.TrimSpace(bytes.ToValidUTF8(line, nil)))
}

// limited refuses a block that nests too deep, and a heading that is too long.
type limited struct{ parser.BlockParser }

func (l limited) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	node, state := l.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, state
	}
	if node.Kind() == ast.KindHeading {
		if len(line) > model.MaxParagraphBytes {
			panic(tooLong(reader.Source(), segment.Start))
		}
		checkBrackets(line)
		return node, state
	}
	depth := 1
	for ; parent != nil; parent = parent.Parent() {
		if parent.Kind() == ast.KindList || parent.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if depth > model.MaxNesting {
		panic(refusal{tooDeep(model.MaxNesting), excerptOf(line)})
	}
	return node, state
}

var listLineCount = parser.NewContextKey()

// Continue counts each line once for every list that it is in. Text pays for that with its
// indentation, so only a flood of empty lines can reach more than a body has bytes.
func (l limited) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if node.Kind() == ast.KindList {
		lines, _ := pc.Get(listLineCount).(int)
		pc.Set(listLineCount, lines+1)
		if lines > model.MaxBodyBytes {
			affordable := model.MaxBodyBytes / bytes.Count(reader.Source(), []byte("\n"))
			panic(refusal{Message: tooDeep(max(affordable, 1))})
		}
	}
	return l.BlockParser.Continue(node, reader, pc)
}

// checkBrackets refuses links that open inside each other's addresses: each is read to the end of the word.
func checkBrackets(line []byte) {
	if bytes.Count(line, []byte("](")) <= model.MaxNesting {
		return
	}
	for word := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r == ' ' || r == '\t' }) {
		depth := 0
		for i := 0; i < len(word); i++ {
			switch word[i] {
			case '\\':
				i++
			case ')':
				depth = max(depth-1, 0)
			case '(':
				depth++
				if depth > model.MaxNesting {
					panic(refusal{model.Say("Brackets are nested more than %d deep here. Look for ones that are not closed.", model.MaxNesting), excerptOf(line)})
				}
			}
		}
	}
}

type paragraphCheck func(lines []text.Segment, source []byte, pc parser.Context)

func (check paragraphCheck) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	check(node.Lines().Sliced(0, node.Lines().Len()), reader.Source(), pc)
}

var cellCount = parser.NewContextKey()

// checkTable runs before a paragraph can become a table, whose short rows are padded to its full width.
func checkTable(lines []text.Segment, source []byte, pc parser.Context) {
	cells, tableAt := 0, len(lines)
	for i, segment := range lines {
		line := segment.Value(source)
		if len(line) > model.MaxParagraphBytes {
			panic(tooLong(source, segment.Start))
		}
		checkBrackets(line)
		if i > 0 && len(bytes.Trim(line, "|-: \t\n")) == 0 && bytes.Contains(line, []byte("-")) {
			columns := bytes.Count(bytes.Trim(line, "| \t\n"), []byte("|")) + 1
			cells = max(cells, columns*(len(lines)-i))
			tableAt = min(tableAt, i-1)
		}
	}
	checkLength(lines[:tableAt], source, pc)
	if cells == 0 {
		return
	}
	earlier, _ := pc.Get(cellCount).(int)
	pc.Set(cellCount, earlier+cells)
	if earlier+cells > model.MaxTableCells {
		panic(refusal{Message: model.Say("The tables have more than %d cells, counted as columns times rows. Make them smaller.", model.MaxTableCells)})
	}
}

func checkLength(lines []text.Segment, source []byte, _ parser.Context) {
	length := 0
	for _, line := range lines {
		length += line.Len()
		if length > model.MaxParagraphBytes {
			panic(tooLong(source, lines[0].Start))
		}
	}
}
