package markdown

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/imprint-cms/imprint/db/model"
)

// ImageName returns the name of the library image that an address refers to.
func ImageName(target, page *url.URL) (string, bool) {
	if !IsInternal(target, page) {
		return "", false
	}
	return strings.CutPrefix(target.Path, model.ImagePrefix)
}

func (w *walker) image(n *ast.Image) {
	typed := unescape(n.Destination)
	alt := plainText(n, w.source)
	target := w.resolve(Link{Typed: typed, IsImage: true, HasAlt: strings.TrimSpace(alt) != ""})
	if image, found := w.findImage(target); found {
		w.libraryImage(n, image, alt)
		return
	}
	switch w.mediaType(target) {
	case "image/gif", "image/png", "image/webp":
		w.retarget(n, n.Destination, target.String())
		w.showPicture(n, htmlf(`<img src="%s" alt="%s"`, w.href(target), alt)+tooltip(n)+` loading="lazy">`)
	case "video/mp4", "video/webm":
		w.video(n, target, alt)
	default:
		w.inline(n, model.EscapeURL(typed))
		if w.page.wordsOnly && hasCaption(n) {
			w.wrap(n, "", htmlf(" %s", unescape(n.Title)))
		}
	}
}

func (w *walker) findImage(target *url.URL) (Image, bool) {
	name, inLibrary := ImageName(target, w.page.URL)
	if !inLibrary || w.page.Image == nil {
		return Image{}, false
	}
	return w.page.Image(name)
}

func (w *walker) mediaType(target *url.URL) string {
	if w.page.Media == nil || !IsInternal(target, w.page.URL) {
		return ""
	}
	mediaType, found := w.page.Media(target.Path)
	if !found {
		return ""
	}
	return mediaType
}

func (w *walker) libraryImage(n *ast.Image, image Image, alt string) {
	if alt == "" && !image.Decorative {
		alt = image.Alt
		if bytes.HasPrefix(w.source[n.Pos():], []byte("![]")) {
			at := n.Pos() + len("![")
			w.edits = append(w.edits, edit{at, at, Escape(alt)})
		}
	}
	w.retarget(n, n.Destination, w.page.URL.Scheme+"://"+w.page.URL.Host+image.Path)
	file := w.page.Prefix + image.Path
	tag := htmlf(`<img src="%s" srcset="%s" sizes="(min-width: 48rem) 44rem, 100vw" alt="%s"`, file, image.SrcSet, alt)
	tag += tooltip(n)
	tag += fmt.Sprintf(` width="%d" height="%d" loading="lazy">`, image.Width, image.Height)
	if image.Zoom && !insideLink(n) {
		tag = htmlf(`<a class="zoom" href="%s" title="%s">`, file, w.page.Words.FullSize) + tag + "</a>"
	}
	w.showPicture(n, tag)
}

// video is a link in the mirror, since Markdown has no videos. Inside a link it is only its name.
func (w *walker) video(n *ast.Image, target *url.URL, alt string) {
	name := cmp.Or(model.OneLine(alt), path.Base(target.Path))
	start, end := n.Pos(), endOf(n)
	if insideLink(n) {
		w.edits = append(w.edits, edit{start, end, Escape(name)})
		w.show(n, htmlf("%s", name))
		return
	}
	if start > 0 && w.source[start-1] == '!' && !isEscaped(w.source, start-1) {
		w.edits = append(w.edits, edit{start - 1, start - 1, `\`}) // Or the link would be an image again.
	}
	w.linkBytes += len(n.Title)
	link := "[" + Escape(name) + "](" + model.EscapeURL(target.String()) + quoteTitle(n.Title) + ")"
	w.edits = append(w.edits, edit{start, end, link})
	file := w.href(target)
	tag := htmlf(`<video src="%s" aria-label="%s"`, file, name) + tooltip(n) + ` controls preload="metadata">`
	w.showPicture(n, tag+htmlf(`<a href="%s">%s</a></video>`, file, name))
}

func hasCaption(n *ast.Image) bool {
	return len(bytes.TrimSpace(n.Title)) > 0 && isParagraph(n.Parent()) && n.Parent().ChildCount() == 1
}

func tooltip(n *ast.Image) string {
	if hasCaption(n) {
		return ""
	}
	return titleAttribute(n.Title)
}

func (w *walker) showPicture(n *ast.Image, tag string) {
	w.show(n, tag)
	if hasCaption(n) {
		// The mirror has the caption as the image's title, which tools that compare the two do not read.
		closing := htmlf("<figcaption data-markdown-ignore>%s</figcaption></figure>\n", unescape(n.Title))
		w.wrap(n.Parent(), "<figure>", closing)
	}
}
