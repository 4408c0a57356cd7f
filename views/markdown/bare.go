package markdown

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/imprint-cms/imprint/db/model"
)

var kindBareURL = ast.NewNodeKind("BareURL")

// bareURL is a web address that was typed as plain text.
type bareURL struct {
	ast.BaseInline
	typed   text.Segment
	address string
}

func (*bareURL) Kind() ast.NodeKind              { return kindBareURL }
func (n *bareURL) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// bareURLParser starts at the colon and looks back for the scheme. goldmark's own takes e-mail
// addresses and names that begin with "www" too, and cuts an address at its first Polish letter.
type bareURLParser struct{}

// refusedURLEnd keeps a word that is no address from being read again from each colon in it.
var refusedURLEnd = parser.NewContextKey()

func (bareURLParser) Trigger() []byte { return []byte{':'} }

func (bareURLParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, colon := block.PeekLine()
	before, isText := parent.LastChild().(*ast.Text)
	if !isText || before.Segment.Stop != colon.Start || pc.IsInLinkLabel() || !bytes.HasPrefix(line, []byte("://")) {
		return nil
	}
	source := block.Source()
	start := colon.Start - schemeLength(before.Value(source))
	refusedUntil, _ := pc.Get(refusedURLEnd).(int)
	if start == colon.Start || start < refusedUntil || !mayPrecedeURL(source[:start]) {
		return nil
	}
	length := urlLength(line)
	typed := text.NewSegment(start, colon.Start+length)
	address := unescape(typed.Value(source))
	if !isWebAddress(address) {
		pc.Set(refusedURLEnd, typed.Stop)
		return nil
	}
	before.Segment = before.Segment.WithStop(start)
	block.Advance(length)
	return &bareURL{typed: typed, address: address}
}

func schemeLength(before []byte) int {
	for _, scheme := range []string{"https", "http"} {
		if bytes.HasSuffix(before, []byte(scheme)) {
			return len(scheme)
		}
	}
	return 0
}

// mayPrecedeURL refuses an address inside a word or inside another address, such as view-source:https://….
func mayPrecedeURL(before []byte) bool {
	last, _ := utf8.DecodeLastRune(bytes.TrimRight(before, "*_~"))
	return !inWord(last) && !strings.ContainsRune(`\/:=+-.@`, last)
}

func endsURL(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune("<>\"`|\\„“”‘’«»…–—", r)
}

// urlLength leaves out the sentence's punctuation, and a bracket that the address did not open.
func urlLength(line []byte) int {
	length, depth := 0, 0
	for at := 0; at < len(line); {
		if line[at] == '\\' && at+1 < len(line) && util.IsPunct(line[at+1]) {
			at++
		}
		r, size := utf8.DecodeRune(line[at:])
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth < 0 || endsURL(r) || bytes.HasPrefix(line[at:], []byte("[^")) {
			break
		}
		if r == '&' && closingEntityPattern.Match(line[at:]) {
			break
		}
		at += size
		if !strings.ContainsRune("?!.,:;*_~'([", r) {
			length = at
		}
	}
	return length
}

var closingEntityPattern = regexp.MustCompile(`^&(gt|lt|quot|nbsp);`)

// isWebAddress is false for a defanged address, such as https://evil[.]example, and for a placeholder.
func isWebAddress(address string) bool {
	if strings.ContainsFunc(address, endsURL) {
		return false
	}
	target, err := url.Parse(model.EscapeURL(address))
	return err == nil && hostPattern.MatchString(target.Hostname())
}

var hostPattern = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)

func (w *walker) bareURL(n *bareURL) {
	// The parser has made sure that it resolves.
	target := w.resolve(Link{Typed: n.address, Bare: true})
	w.show(n, htmlf(`<a href="%s">%s</a>`, w.href(target), n.address))
	// In angle brackets it is a link to every parser, and ends at the same place.
	w.edits = append(w.edits, edit{n.typed.Start, n.typed.Stop, "<" + n.address + ">"})
}
