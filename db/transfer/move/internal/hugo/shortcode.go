package hugo

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/shortcode"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

var (
	shortcodePattern = regexp.MustCompile("(?s)\\{\\{[<%]\\s*(/?)\\s*([\\w][\\w./-]*?)((?:\\s(?:\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|[^\"`])*?)??)\\s*(/?)\\s*[>%]\\}\\}")
	// escapedPattern is how a page shows a shortcode without calling it.
	escapedPattern = regexp.MustCompile(`(?s)(\{\{[<%])/\*(.*?)\*/([>%]\}\})`)
)

func (r *reader) expand(p *page, refs refs, note source.Noter) string {
	text := p.Body
	if strings.Contains(text, "{{") {
		text = r.expandShortcodes(p, refs, note)
	}
	if r.plain {
		return withoutNoteSyntax(text, note)
	}
	return text
}

func (r *reader) expandShortcodes(p *page, refs refs, note source.Noter) string {
	code := p.Code()
	var tags []shortcode.Tag
	for _, at := range shortcodePattern.FindAllStringSubmatchIndex(p.Body, -1) {
		if !code.Fenced(at[0]) {
			tags = append(tags, shortcode.Tag{
				Start: at[0], End: at[1], Closes: at[3] > at[2], Name: strings.ToLower(p.Body[at[4]:at[5]]),
				Arguments: p.Body[at[6]:at[7]], Alone: at[9] > at[8],
			})
		}
	}
	expander := shortcode.Expander{
		Text: p.Body,
		New: func() shortcode.Writer {
			return shortcode.Writer{Output: &body.Output{}, Note: note, InHTML: front.IsHTML(p.Name)}
		},
		Write: func(w shortcode.Writer, call shortcode.Call) { r.write(w, call, p, refs) },
	}
	return escapedPattern.ReplaceAllString(expander.Expand(tags), "$1$2$3")
}

func (r *reader) write(w shortcode.Writer, call shortcode.Call, p *page, refs refs) {
	switch call.Name {
	case "ref", "relref":
		lang := cmp.Or(r.languages[strings.ToLower(call.Named["lang"])], p.language)
		w.WriteString(model.EscapeURL(refs.address(call.Get(0, "path"), p, lang)))
	case "param":
		key := call.Get(0)
		if value := cmp.Or(p.Matter.Text(key, "params."+key), p.language.config.Text("params."+key)); value != "" {
			w.WriteString(value)
			return
		}
		w.Write(call)
	default:
		w.Write(call)
	}
}

// refs finds pages by their paths, and by their names alone, in lower case.
type refs map[string][]*page

func (r *reader) refs() refs {
	found := refs{}
	for _, p := range r.pages {
		for _, key := range []string{p.path(), path.Base(p.path())} {
			found[strings.ToLower(key)] = append(found[strings.ToLower(key)], p)
		}
	}
	return found
}

var refEnding = regexp.MustCompile(`(?:(?:^|/)_?index)?(?:\.[a-z]{2}(?:-[a-z]+)?)?\.(?:md|markdown|html)$|/_?index$`)

// address is that of the page which a ref names. One that names none stays as typed, and is a dead link.
func (found refs) address(typed string, from *page, lang *language) string {
	target, fragment, hasFragment := strings.Cut(typed, "#")
	if hasFragment {
		fragment = "#" + fragment
	}
	if target == "" {
		return fragment
	}
	target = refEnding.ReplaceAllString(strings.ToLower(target), "")
	folder := strings.ToLower(from.folder)
	keys := []string{
		path.Join(folder, target), path.Join(folder, "..", target), path.Join("/", target),
		path.Base(target),
	}
	if strings.HasPrefix(typed, "/") {
		keys = keys[2:]
	}
	for _, key := range keys {
		var best *page
		for _, p := range found[key] {
			if best == nil || p.language == lang && best.language != lang {
				best = p
			}
		}
		if best != nil {
			return best.entry.Addresses[0] + fragment
		}
	}
	return typed
}
