package markdown

import (
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/db/model"
)

// resolvedAttribute carries what the walker worked out for a node to the HTML renderer.
const resolvedAttribute = "resolved"

func (w *walker) resolve(link Link) *url.URL {
	w.linkBytes += len(link.Typed)
	target, err := w.page.URL.Parse(model.EscapeURL(link.Typed))
	if err != nil || !slices.Contains([]string{"http", "https", "mailto", "tel"}, target.Scheme) {
		target = nil
	}
	link.URL = target
	w.outline.Links = append(w.outline.Links, link)
	return target
}

// IsInternal reports whether an absolute address is on the same site as page.
func IsInternal(target, page *url.URL) bool {
	return target != nil && target.Scheme == page.Scheme && strings.EqualFold(target.Host, page.Host)
}

// href is how HTML links to a target: by path within the site, so that it works under any host name.
func (w *walker) href(target *url.URL) string {
	if !IsInternal(target, w.page.URL) || strings.HasPrefix(target.Path, "//") {
		return target.String()
	}
	local := *target
	local.Scheme, local.Host, local.User = "", "", nil
	return w.page.Prefix + "/" + strings.TrimPrefix(local.String(), "/")
}

func (w *walker) link(n *ast.Link) {
	target := w.resolve(Link{Typed: unescape(n.Destination), NoText: !n.HasChildren()})
	if target == nil {
		w.retarget(n, n.Destination, w.page.URL.String())
		return
	}
	n.SetAttributeString(resolvedAttribute, w.href(target))
	w.retarget(n, n.Destination, target.String())
}

func (w *walker) autoLink(n *ast.AutoLink) {
	typed := string(n.URL(w.source))
	if n.AutoLinkType == ast.AutoLinkEmail {
		typed = "mailto:" + typed
	}
	if target := w.resolve(Link{Typed: typed}); target != nil {
		n.SetAttributeString(resolvedAttribute, w.href(target))
	}
}

// insideLink reports whether a node is part of a link's text or an image's, where no link may stand.
func insideLink(node ast.Node) bool {
	for parent := node.Parent(); parent != nil; parent = parent.Parent() {
		if parent.Kind() == ast.KindLink || parent.Kind() == ast.KindImage {
			return true
		}
	}
	return false
}
