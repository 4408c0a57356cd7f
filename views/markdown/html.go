package markdown

import (
	"bytes"
	"html"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"github.com/imprint-cms/imprint/db/model"
)

var sharedRenderer = sync.OnceValue(func() renderer.Renderer {
	return renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(ownNodes{}, 100),
		// The default, a style attribute, is against the site's CSP.
		util.Prioritized(extension.NewTableHTMLRenderer(
			extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute),
		), 500),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		util.Prioritized(goldmarkhtml.NewRenderer(), 1000),
	))
})

// boundedBuffer is a util.BufWriter, which goldmark uses as it is.
type boundedBuffer struct{ bytes.Buffer }

func (b *boundedBuffer) Buffered() int { return b.Len() }

func (b *boundedBuffer) Flush() error {
	if b.Len() > model.MaxRenderedBytes {
		return tooLarge()
	}
	return nil
}

func renderHTML(source []byte, root ast.Node) (string, error) {
	var out boundedBuffer
	out.Grow(len(source) * 3 / 2)
	if err := sharedRenderer().Render(&out, source, root); err != nil {
		return "", err
	}
	// What can scroll sideways must be reachable by keyboard. Typed "<" is escaped by now.
	page := out.Bytes()
	for _, tag := range []string{"<table", "<pre"} {
		if bare := []byte(tag + ">"); bytes.Contains(page, bare) {
			page = bytes.ReplaceAll(page, bare, []byte(tag+` tabindex="0">`))
		}
	}
	return string(page), nil
}

// ownNodes renders links and images from what the walker resolved. One that did not resolve is plain text.
type ownNodes struct{}

func (ownNodes) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindLink, renderLink)
	r.Register(ast.KindAutoLink, renderLink)
	r.Register(ast.KindImage, renderImage)
	r.Register(kindMarkup, renderMarkup)
}

func renderLink(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	resolved, linked := node.AttributeString(resolvedAttribute)
	var out string
	switch {
	case linked && !entering:
		out = "</a>"
	case linked:
		out = `<a href="` + html.EscapeString(resolved.(string)) + `"`
		if link, ok := node.(*ast.Link); ok {
			out += titleAttribute(link.Title)
		}
		out += ">"
	}
	if auto, ok := node.(*ast.AutoLink); ok && entering {
		out += html.EscapeString(string(auto.Label(source)))
	}
	_, _ = w.WriteString(out)
	return ast.WalkContinue, w.Flush()
}

// renderImage leaves the alt text of an image that did not resolve. The others are markup by now.
func renderImage(util.BufWriter, []byte, ast.Node, bool) (ast.WalkStatus, error) {
	return ast.WalkContinue, nil
}

func titleAttribute(title []byte) string {
	if len(title) == 0 {
		return ""
	}
	return ` title="` + html.EscapeString(unescape(title)) + `"`
}
