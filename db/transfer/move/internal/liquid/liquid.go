// Package liquid spells out the Liquid in a Jekyll page: its variables, includes, conditions and loops over the
// site's own data. It loads no plug-in, and stops at a limit on its work.
package liquid

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/shortcode"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// Page is what a page's Liquid can see.
type Page struct {
	// Variables holds "site" and "page".
	Variables front.Data
	// Include returns the text of an included file. Link returns the address that a link or post_url tag names.
	Include func(name string, relative bool) (string, bool)
	Link    func(tag, name string) string
	// Translate is set on a site that keeps its texts under _i18n. It returns a text by its key, or a file by its name.
	Translate func(name string, isFile bool) (string, bool)
	InHTML    bool
	Note      source.Noter
}

const (
	mostSteps = 200_000
	deepest   = 40
)

type run struct {
	Page
	steps, depth, written int
	// include is the tag of the page itself that the text being read comes from, or "".
	include string
}

// Expand returns a page's text without its Liquid.
func Expand(text string, code body.Code, page Page) string {
	r := &run{Page: page}
	expanded := r.text(parse(text, code))
	if r.exhausted() {
		message := model.Say("Its Liquid does too much to be followed, so it is left as it was written.")
		page.Note(source.Note{Topic: model.TopicMarkup, Message: message})
		return text
	}
	return expanded
}

func (r *run) exhausted() bool { return r.steps > mostSteps || r.written > 4*source.MaxTextBytes }

func (r *run) text(nodes []*node) string {
	w := shortcode.Writer{Output: &body.Output{}, Note: r.note, InHTML: r.InHTML}
	r.write(w, nodes)
	return w.String()
}

// note places what an included file causes at the tag that includes it.
func (r *run) note(note source.Note) {
	if r.include != "" {
		note.Typed = r.include
	}
	r.Note(note)
}

func (r *run) lost(n *node) {
	message := model.Say("%s depends on what only the old site knew, and was left out.", source.Excerpt(n.typed))
	r.note(source.Note{Topic: model.TopicMarkup, Typed: n.typed, Message: message})
}

func (r *run) write(w shortcode.Writer, nodes []*node) {
	r.depth++
	if r.depth > deepest {
		r.steps = mostSteps + 1
	}
	defer func() { r.depth-- }()
	for _, n := range nodes {
		r.steps++
		if r.exhausted() {
			return
		}
		before := w.Len()
		r.writeNode(w, n)
		r.written += (w.Len() - before) / r.depth
	}
}

func (r *run) writeNode(w shortcode.Writer, n *node) {
	switch n.name {
	case textNode:
		w.WriteString(n.typed)
	case outputNode:
		r.output(w, n)
	case "comment", "#":
	case "raw":
		w.WriteString(n.raw)
	case "assign":
		name, expression, _ := strings.Cut(n.arguments, "=")
		r.Variables[strings.ToLower(strings.TrimSpace(name))] = r.value(expression)
	case "capture":
		r.Variables[strings.ToLower(n.arguments)] = r.text(n.children)
	case "if", "unless", "case":
		r.choose(w, n)
	case "for":
		r.loop(w, n)
	case "link", "post_url":
		w.WriteString(model.EscapeURL(r.Link(n.name, strings.Trim(r.text(parse(n.arguments, body.Code{})), `"'`))))
	case "include", "include_cached", "include_relative":
		r.includeFile(w, n)
	case "t", "translate", "tf", "translate_file":
		r.translate(w, n)
	default:
		if n.inCode && !n.paired {
			w.WriteString(n.typed)
		} else {
			w.Write(r.call(n.name, n.arguments, n))
		}
	}
}

func (r *run) output(w shortcode.Writer, n *node) {
	value := r.value(n.arguments)
	_, isUnknown := value.(unknown)
	switch {
	case n.inCode && (value == nil || isUnknown || !strings.Contains(n.arguments, ".")):
		w.WriteString(n.typed)
	case isUnknown || value == nil && r.include == "":
		r.lost(n)
	default:
		w.WriteString(textOf(value))
	}
}

func (r *run) call(name, arguments string, n *node) shortcode.Call {
	call := shortcode.Call{
		Name: strings.ToLower(name), Typed: n.typed, Paired: n.paired,
		Raw: rawMarks.ReplaceAllString(n.raw, ""),
	}
	call.Inner = func() string { return r.text(n.children) }
	call.ReadArguments(r.text(parse(arguments, body.Code{})), func(variable string) string {
		return textOf(r.value(variable))
	})
	return call
}

var rawMarks = regexp.MustCompile(`\{%-?\s*(end)?raw\s*-?%\}`)

// includeFile goes by the name of a figure or a player, whose own markup would say less.
func (r *run) includeFile(w shortcode.Writer, n *node) {
	name, arguments, _ := strings.Cut(strings.Join(strings.Fields(r.text(parse(n.arguments, body.Code{}))), " "), " ")
	call := r.call(front.Stem(name), arguments, n)
	if w.Known(call) {
		return
	}
	text, found := r.Include(name, n.name == "include_relative")
	if !found {
		w.Write(call)
		return
	}
	given := front.Data{}
	for key, value := range call.Named {
		given[key] = value
	}
	outerGiven, outerTag := r.Variables["include"], r.include
	r.Variables["include"] = given
	if outerTag == "" {
		r.include = n.typed
	}
	r.steps += len(text) / 100
	r.write(w, parse(text, body.Code{}))
	r.Variables["include"], r.include = outerGiven, outerTag
}

func (r *run) translate(w shortcode.Writer, n *node) {
	if r.Translate == nil {
		w.Write(r.call(n.name, n.arguments, n))
		return
	}
	name := cmp.Or(textOf(r.value(n.arguments)), strings.TrimSpace(n.arguments))
	text, found := r.Translate(name, n.name == "tf" || n.name == "translate_file")
	if !found {
		r.lost(n)
	}
	r.steps += len(text) / 100
	r.write(w, parse(text, body.CodeIn(text)))
}

func (r *run) choose(w shortcode.Writer, n *node) {
	branch, start := n, 0
	for i := 0; i <= len(n.children); i++ {
		if i < len(n.children) && !isBranch(n.children[i].name) {
			continue
		}
		holds, known := r.holds(n, branch)
		if !known && i > start {
			r.lost(branch)
		}
		if holds {
			r.write(w, n.children[start:i])
			return
		}
		if i < len(n.children) {
			branch, start = n.children[i], i+1
		}
	}
}

func isBranch(name string) bool { return name == "elsif" || name == "else" || name == "when" }

func (r *run) holds(block, branch *node) (holds, known bool) {
	switch branch.name {
	case "else":
		return true, true
	case "case":
		return false, true
	case "when":
		return r.condition(block.arguments + " == " + branch.arguments)
	}
	holds, known = r.condition(branch.arguments)
	return holds != (branch.name == "unless"), known
}

var (
	loopPattern  = regexp.MustCompile(`^(\w+)\s+in\s+(\S+)`)
	postsPattern = regexp.MustCompile(`posts|site\.(categories|tags)`)
)

func (r *run) loop(w shortcode.Writer, n *node) {
	match := loopPattern.FindStringSubmatch(n.arguments)
	if match == nil {
		r.lost(n)
		return
	}
	switch list := r.value(match[2]).(type) {
	case []any:
		children := n.children
		for i, child := range children {
			if child.name == "else" {
				children = children[:i]
				break
			}
		}
		for i, each := range list {
			r.steps++
			r.Variables[strings.ToLower(match[1])] = each
			r.Variables["forloop"] = front.Data{
				"index": textOf(i + 1), "first": textOf(i == 0), "last": textOf(i == len(list)-1),
			}
			r.write(w, children)
		}
	case nil:
		if strings.HasPrefix(match[2], "site.") || strings.HasPrefix(match[2], "(") {
			r.lost(n)
		}
	default:
		if postsPattern.MatchString(match[2]) {
			w.Block(body.ArticlesBlock)
		}
		r.lost(n)
	}
}
