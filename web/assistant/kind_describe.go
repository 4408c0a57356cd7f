package assistant

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

var describeTool = tool{
	name: "describe_kind", title: "Learn a kind's fields",
	description: "Explains the fields of a kind of item, and how to write them for create_item and update_item. Without a kind, it lists the kinds.",
}

type describeInput struct {
	Kind string `json:"kind,omitempty" jsonschema:"Such as advisory, post, case-study, page, service, person or company."`
}

func (c *call) describe(in describeInput) (any, error) {
	var text strings.Builder
	if in.Kind == "" {
		for _, kind := range c.kinds() {
			fmt.Fprintf(&text, "- %s: %v. %s\n", kind, kind.Label(), howToGet(kind))
		}
		return text.String(), nil
	}
	kind, err := c.kindNamed(in.Kind)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(&text, "# %s: %v\n\n%s\n%s\n\n## Fields\n\n", kind, kind.Label(), howToGet(kind), languageRule(kind))
	hasBody := false
	for _, field := range kind.Fields() {
		if field.Managed && field.Key != kind.Collection().HandleKey {
			continue
		}
		hasBody = hasBody || field.Type == model.Markdown
		describeField(&text, kind, field)
	}
	if hasBody {
		describeMarkdown(&text)
	}
	return text.String(), nil
}

func howToGet(kind model.Kind) string {
	switch {
	case kind.InLibrary():
		return "Add one with add_file."
	case kind.Many():
		return "Add one with create_item."
	}
	return fmt.Sprintf("The site has one, whose key is %s.", kind)
}

func languageRule(kind model.Kind) string {
	inEnglish := model.NewItem(kind.ID())
	inEnglish.Values[model.Path(kind.Collection().TitleKey, string(model.English))] = "title"
	if kind.Many() && !inEnglish.ExistsIn(model.Polish) {
		return "It may be in one language only. Once it is in both, each text is needed in both."
	}
	return "A text that is filled in one language is needed in the other."
}

func describeField(text *strings.Builder, kind model.Kind, field model.Field) {
	required := ""
	switch isHandle := field.Key == kind.Collection().HandleKey && !kind.InLibrary(); {
	case isHandle:
		required, field.Type = " (made from the title, if left out)", model.Slug
	case field.Key == "date" && kind.Dated():
		required = " (today, if left out; under an embargo, give the day that it ends)"
	case field.Required:
		required = " (required)"
	}
	line := fmt.Sprintf("- `%s`%s: %s. %s. %s", field.Key, required, field.Label, shapeOf(field), field.Help)
	text.WriteString(strings.TrimSpace(line) + "\n")
}

// shapeOf says how a field is written in JSON.
func shapeOf(field model.Field) string {
	switch {
	case field.Localised:
		return `{"en": …, "pl": …}, each ` + valueOf(field)
	case field.Type != model.List:
		return "Takes " + valueOf(field)
	case transfer.IsListPerLanguage(&field):
		return `{"en": […], "pl": […]}, two lists of the same length, each entry ` + valueOf(field.Entry[0])
	case len(field.Entry) == 1 && field.Entry[0].Key == "":
		return "A list, each entry " + valueOf(field.Entry[0])
	}
	var members []string
	for _, member := range field.Entry {
		shape := valueOf(member)
		if member.Localised {
			shape = shapeOf(member)
		}
		if member.Required {
			shape += ", required"
		}
		members = append(members, fmt.Sprintf("`%s` (%s)", cmp.Or(member.Key, member.LongKey), shape))
	}
	return "A list of objects with " + strings.Join(members, ", ")
}

var valueShapes = map[model.Type]string{
	model.Paragraph: "plain text",
	model.Markdown:  "Markdown",
	model.Bool:      "true or false",
	model.Date:      "a date as YYYY-MM-DD",
	model.Slug:      "lower-case letters, digits and hyphens",
	model.Email:     "an e-mail address",
	model.URL:       "an address that starts with https://",
	model.Moment:    "a time with its zone, such as 2030-06-30T09:00:00+02:00",
	model.Currency:  "a code such as PLN",
	model.Country:   "a code such as PL",
	model.CVE:       "an id such as CVE-2099-10482",
	model.CWE:       "an id such as CWE-79",
	model.CVSS:      "a vector such as CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N, from which the score and the severity follow. If you were given none, ask for it",
	model.SitePath:  "a path such as /old/offer.html",
	model.Address:   "a path on this site, or a web address",
}

func valueOf(field model.Field) string {
	switch targets := field.Targets(); {
	case len(targets) == 1:
		return fmt.Sprintf("the id or the key of an existing %s", targets[0])
	case len(targets) > 1:
		return "the key of an item that has a page, such as page.about"
	case field.Type == model.Number:
		return fmt.Sprintf("a whole number from %d to %d", field.Min, field.Max)
	case field.Type == model.Choice:
		var values []string
		for _, option := range field.Options {
			values = append(values, option.Value)
		}
		return "one of " + strings.Join(values, " | ")
	}
	return cmp.Or(valueShapes[field.Type], "one line of plain text")
}

func describeMarkdown(text *strings.Builder) {
	text.WriteString(`
## Markdown

CommonMark with tables, footnotes and callouts such as "> [!NOTE]". HTML is shown as text. The title is the page's first heading, so start yours at ##.
Link to a page by its address in the text's own language, which find_items gives. Show an image as ![](/images/NAME), and link to a file as [text](/files/NAME).
A block is a line of its own, or wraps text up to a line with ":::". Arguments are written as in ::file{name="report.pdf"}.

`)
	for _, block := range model.Blocks() {
		mark := "::"
		if block.Wraps {
			mark = ":::"
		}
		var arguments []string
		for _, argument := range block.Fields() {
			arguments = append(arguments, argument.Key+`="…"`)
		}
		call := mark + block.Name
		if len(arguments) > 0 {
			call += "{" + strings.Join(arguments, " ") + "}"
		}
		fmt.Fprintf(text, "- `%s`: %s. %s\n", call, block.Label, block.Help)
	}
}
