package front

import (
	"encoding/json"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// Document is a file of content.
type Document struct {
	Name, Text string
	// Matter is nil if it has no front matter, and Fault is set if that could not be read.
	Matter Data
	Fault  error
	Body   string
}

var markdownEndings = []string{".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".mdx", ".rmd"}

// IsMarkdown goes by a file's name.
func IsMarkdown(name string) bool {
	return slices.Contains(markdownEndings, strings.ToLower(path.Ext(name)))
}

// IsHTML goes by a file's name.
func IsHTML(name string) bool {
	return slices.Contains([]string{".html", ".htm"}, strings.ToLower(path.Ext(name)))
}

var otherMarkupEndings = []string{".adoc", ".asciidoc", ".org", ".rst", ".textile", ".pandoc"}

// IsOtherMarkup is true of the formats that a generator may turn into pages, and that arrive as plain text.
func IsOtherMarkup(name string) bool {
	return slices.Contains(otherMarkupEndings, strings.ToLower(path.Ext(name)))
}

// IsAboutTheSource is true of a file such as README.md, which is written for a site's maintainers.
func IsAboutTheSource(name string) bool {
	return slices.Contains(strings.Fields("readme license licence copying contributing code_of_conduct changelog issue_template pull_request_template agents claude"),
		strings.ToLower(Stem(name)))
}

// Stem is a file's name without its folder and its ending.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

var (
	yamlPattern = regexp.MustCompile(`(?s)^\s*---[ \t]*\n(.*?\n)??(?:-{3,}|\.\.\.)[ \t]*(?:\n|$)`)
	tomlPattern = regexp.MustCompile(`(?s)^\s*\+\+\+[ \t]*\n(.*?\n)??\+\+\+[ \t]*(?:\n|$)`)
	jsonPattern = regexp.MustCompile(`^\s*\{\s*"`)
	// unclosedPattern is front matter whose end was forgotten.
	unclosedPattern = regexp.MustCompile(`^\s*(---|\+\+\+)[ \t]*\n[\w-]+ *[:=]`)
	simpleLine      = regexp.MustCompile(`(?m)^(title|date|slug|url|permalink|lang) *[:=] *["']?(.*?)["']? *$`)
)

// Read reads a document. It notes a file that cannot be read, and then returns nil.
func Read(site *source.Site, tree *source.Tree, name string) (*Document, error) {
	text, err := tree.Text(name)
	if errors.Is(err, source.ErrTooMuchText) {
		return nil, err
	} else if err != nil {
		site.Note(model.TopicLeftOut, name, 0, model.MessageOf(err))
		return nil, nil
	}
	document := &Document{Name: name, Text: text, Body: text}
	for ending, pattern := range map[string]*regexp.Regexp{".yaml": yamlPattern, ".toml": tomlPattern} {
		if match := pattern.FindStringSubmatch(text); match != nil {
			document.split(ending, match[1], len(match[0]))
		}
	}
	switch {
	case jsonPattern.MatchString(text):
		decoder := json.NewDecoder(strings.NewReader(text))
		document.Fault = decoder.Decode(new(json.RawMessage))
		if document.Fault == nil {
			document.split(".json", text[:decoder.InputOffset()], int(decoder.InputOffset()))
		}
	case document.Matter == nil && unclosedPattern.MatchString(text):
		document.Fault = errors.New("it has no closing line")
	}
	return document, nil
}

func (d *Document) split(ending, matter string, end int) {
	value, err := parse(ending, matter)
	data, isTable := value.(Data)
	if err == nil && value != nil && !isTable { // Only text between two rules.
		return
	}
	d.Matter = data.Over(nil)
	d.Fault = err
	d.Body = d.Text[end:]
	if err != nil {
		for _, line := range simpleLine.FindAllStringSubmatch(matter, -1) {
			d.Matter[line[1]] = line[2]
		}
	}
}
