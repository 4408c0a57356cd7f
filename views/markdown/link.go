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

func (w *walker) resolve(typed string, isImage bool) *url.URL {
	w.linkBytes += len(typed)
	target, err := w.page.URL.Parse(model.EscapeURL(typed))
	if err != nil || !slices.Contains([]string{"http", "https", "mailto", "tel"}, target.Scheme) {
		target = nil
	}
	w.outline.Links = append(w.outline.Links, Link{Typed: typed, URL: target, IsImage: isImage})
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
	target := w.resolve(unescape(n.Destination), false)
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
	if target := w.resolve(typed, false); target != nil {
		n.SetAttributeString(resolvedAttribute, w.href(target))
	}
}

// ImageName returns the name of the library image that an address refers to.
func ImageName(target, page *url.URL) (string, bool) {
	if !IsInternal(target, page) {
		return "", false
	}
	return strings.CutPrefix(target.Path, model.ImagePrefix)
}

func (w *walker) image(n *ast.Image) {
	name, inLibrary := ImageName(w.resolve(unescape(n.Destination), true), w.page.URL)
	var image Image
	if inLibrary = inLibrary && w.page.Image != nil; inLibrary {
		image, inLibrary = w.page.Image(name)
	}
	if !inLibrary {
		w.inline(n, model.EscapeURL(unescape(n.Destination)))
		return
	}
	if typed := plainText(n, w.source); typed != "" {
		image.Alt = typed
	} else if at, ok := w.offset(n, n.Destination); ok && strings.HasSuffix(string(w.source[max(at-4, 0):at]), "![](") {
		w.edits = append(w.edits, edit{start: at - 2, end: at - 2, text: Escape(image.Alt)})
	}
	w.retarget(n, n.Destination, w.page.URL.Scheme+"://"+w.page.URL.Host+image.Path)
	image.Path = w.page.Prefix + image.Path
	n.SetAttributeString(resolvedAttribute, image)
}
