package liquid

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
)

// unknown is the value of what Jekyll works out while it builds, such as site.posts, or of a filter that is not known.
type unknown struct{}

// Unknown is the value for such a variable.
func Unknown() any { return unknown{} }

var (
	wordPattern = regexp.MustCompile(`"[^"]*"|'[^']*'|[=!<>]=|[<>|:,]|(?:\[[^\]]*\]|[^\s|:,"'=!<>\[])+`)
	stepPattern = regexp.MustCompile(`\[[^\]]*\]|[^.\[]+`)
)

// value works out an expression such as: page.image | prepend: site.baseurl.
func (r *run) value(expression string) any {
	var value any
	for i, words := range split(wordPattern.FindAllString(expression, -1), "|") {
		words = slices.DeleteFunc(words, func(word string) bool { return word == ":" || word == "," })
		switch {
		case len(words) == 0:
		case i == 0:
			value = r.term(words[0])
		default:
			var arguments [2]any
			for at, word := range words[1:min(len(words), 3)] {
				arguments[at] = r.term(word)
			}
			value = r.filter(words[0], value, arguments[0], arguments[1])
		}
		if text, isText := value.(string); isText {
			r.steps += len(text) / 100
		}
		if r.exhausted() {
			return nil
		}
	}
	return value
}

func split(words []string, separator string) [][]string {
	parts := [][]string{nil}
	for _, word := range words {
		if word == separator {
			parts = append(parts, nil)
		} else {
			parts[len(parts)-1] = append(parts[len(parts)-1], word)
		}
	}
	return parts
}

func (r *run) term(word string) any {
	if _, err := strconv.ParseFloat(word, 64); err == nil || word == "true" || word == "false" {
		return word
	}
	if len(word) > 1 && (word[0] == '"' || word[0] == '\'') {
		return word[1 : len(word)-1]
	}
	var value any = r.Variables
	for _, step := range stepPattern.FindAllString(word, -1) {
		if inner, isIndex := strings.CutPrefix(step, "["); isIndex && !strings.Contains(inner, "[") {
			step = textOf(r.term(strings.TrimSpace(strings.TrimSuffix(inner, "]"))))
		}
		value = member(value, strings.ToLower(step))
	}
	return value
}

func member(value any, key string) any {
	switch value := value.(type) {
	case unknown:
		return value
	case front.Data:
		return value[key]
	case []any:
		at, err := strconv.Atoi(cmp.Or(map[string]string{"first": "0", "last": strconv.Itoa(len(value) - 1)}[key], key))
		if key == "size" {
			return strconv.Itoa(len(value))
		} else if err == nil && at >= 0 && at < len(value) {
			return value[at]
		}
	}
	return nil
}

func textOf(value any) string {
	switch value.(type) {
	case string, int, bool:
		return fmt.Sprint(value)
	}
	return ""
}

func isTrue(value any) bool { return value != nil && value != "false" && value != unknown{} }

func (r *run) filter(name string, value, first, second any) any {
	if _, isUnknown := value.(unknown); isUnknown {
		return value
	}
	text, list := textOf(value), listOf(value)
	r.steps += len(list) / 10
	site, _ := r.Variables["site"].(front.Data)
	switch name {
	case "relative_url", "absolute_url":
		if strings.Contains(text, "://") {
			return text
		}
		return site.Text("baseurl") + "/" + strings.TrimPrefix(text, "/")
	case "prepend":
		return textOf(first) + text
	case "append":
		return text + textOf(first)
	case "default":
		if !isTrue(value) || value == "" {
			return first
		}
		return value
	case "remove", "replace":
		if strings.Count(text, textOf(first))*len(textOf(second)) > model.MaxBodyBytes {
			return unknown{}
		}
		return strings.ReplaceAll(text, textOf(first), textOf(second))
	case "downcase":
		return strings.ToLower(text)
	case "upcase":
		return strings.ToUpper(text)
	case "strip", "strip_newlines":
		return strings.TrimSpace(text)
	case "slugify":
		return model.Slugify(text)
	case "escape", "xml_escape":
		return html.EscapeString(text)
	case "markdownify", "smartify", "uri_escape", "escape_once", "strip_html", "capitalize", "sort":
		return value
	case "date", "date_to_string", "date_to_long_string":
		if at, read := front.ParseTime(text, time.UTC); read {
			return at.Format(time.DateOnly)
		}
	case "first", "last", "size":
		return member(value, name)
	case "where":
		return slices.DeleteFunc(slices.Clone(list), func(each any) bool {
			return textOf(member(each, strings.ToLower(textOf(first)))) != textOf(second)
		})
	case "join":
		var texts []string
		for _, each := range list {
			texts = append(texts, textOf(each))
		}
		if len(texts)*len(textOf(first)) <= model.MaxBodyBytes {
			return strings.Join(texts, textOf(first))
		}
	}
	return unknown{}
}

func listOf(value any) []any {
	list, _ := value.([]any)
	return list
}

// condition is false where it is not known, since what it guards may not be for the public.
func (r *run) condition(expression string) (holds, known bool) {
	known = true
	for _, alternative := range split(wordPattern.FindAllString(expression, -1), "or") {
		all := true
		for _, words := range split(alternative, "and") {
			each, isKnown := r.compare(words)
			all, known = all && each, known && isKnown
		}
		holds = holds || all
	}
	return holds, known
}

func (r *run) compare(words []string) (holds, known bool) {
	if len(words) != 1 && len(words) != 3 {
		return false, false
	}
	left, right := r.term(words[0]), r.term(words[len(words)-1])
	_, leftUnknown := left.(unknown)
	_, rightUnknown := right.(unknown)
	if leftUnknown || rightUnknown {
		return false, false
	}
	if len(words) == 1 {
		return isTrue(left), true
	}
	order := strings.Compare(textOf(left), textOf(right))
	a, aErr := strconv.ParseFloat(textOf(left), 64)
	b, bErr := strconv.ParseFloat(textOf(right), 64)
	if aErr == nil && bErr == nil {
		order = cmp.Compare(a, b)
	}
	contains := strings.Contains(textOf(left), textOf(right)) || slices.ContainsFunc(listOf(left), func(each any) bool {
		return textOf(each) == textOf(right)
	})
	holds, known = map[string]bool{
		"==": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0,
		">=": order >= 0, "contains": contains,
	}[words[1]]
	return holds, known
}
