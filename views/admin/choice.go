package admin

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db/model"
)

// choice is a value of a select, with its label already translated.
type choice struct{ value, label string }

// optionList is the HTML of some choices. It is written by hand so that it can be reused: each
// entry of a menu offers every page of the site.
type optionList string

func optionTag(value string) string { return `<option value="` + templ.EscapeString(value) + `"` }

func listOptions(choices ...choice) optionList {
	var html strings.Builder
	for _, c := range choices {
		html.WriteString(optionTag(c.value) + ">" + templ.EscapeString(c.label) + "</option>")
	}
	return optionList(html.String())
}

func (list optionList) selecting(value string) templ.Component {
	before, after, found := strings.Cut(string(list), optionTag(value))
	if !found {
		return templ.Raw(list)
	}
	return templ.Join(templ.Raw(before), templ.Raw(optionTag(value)+" selected"), templ.Raw(after))
}

func options(choices []choice, selected string) templ.Component {
	return listOptions(choices...).selecting(selected)
}

// fieldOptions is what a field's select offers. It always includes the current value, so that
// opening and saving a form never changes one that is wrong or gone.
func fieldOptions(ctx context.Context, of model.Item, field *model.Field, value string) templ.Component {
	list := listOptions(choice{"", t(ctx, "Choose…")})
	if field.Default != nil {
		list = ""
	}
	if field.IsRef() {
		if field.Label != "" && !field.Required {
			list = listOptions(choice{"", t(ctx, "None")})
		}
		for _, kind := range field.Targets() {
			switch drafts := shell(ctx).State.Drafts; {
			case field.Key == "parent":
				list += listOptions(itemChoices(ctx, drafts.PossibleParents(of))...)
			case field.Only != "":
				isOfOtherType := func(it model.Item) bool { return it.MediaType() != field.Only }
				fitting := slices.DeleteFunc(drafts.Items(kind), isOfOtherType)
				list += listOptions(itemChoices(ctx, fitting)...)
			default:
				list += kindOptions(ctx, kind, len(field.Targets()) > 1)
			}
		}
	}
	for _, option := range field.Options {
		list += listOptions(choice{option.Value, described(ctx, option.Label)})
	}
	if !strings.Contains(string(list), optionTag(value)) {
		list += listOptions(choice{value, t(ctx, "%s (not available)", display(ctx, field, value))})
	}
	return list.selecting(value)
}

// libraryOffered tells the script which uploads a select should gain while its form is open.
func libraryOffered(field *model.Field) templ.Attributes {
	i := slices.IndexFunc(field.Targets(), model.Kind.InLibrary)
	if i < 0 {
		return nil
	}
	return templ.Attributes{"data-offers": cmp.Or(field.Only, string(field.Targets()[i]))}
}

// kindOptions offers a kind's items, under its name if they are to be grouped.
func kindOptions(ctx context.Context, kind model.Kind, grouped bool) optionList {
	s := shell(ctx)
	if s.itemOptions == nil {
		s.itemOptions = map[model.Kind]optionList{}
	}
	if _, known := s.itemOptions[kind]; !known {
		s.itemOptions[kind] = listOptions(itemChoices(ctx, s.State.Drafts.Items(kind))...)
	}
	if !grouped || s.itemOptions[kind] == "" {
		return s.itemOptions[kind]
	}
	label := templ.EscapeString(described(ctx, kind.Collection().Label))
	return optionList(`<optgroup label="`+label+`">`) + s.itemOptions[kind] + "</optgroup>"
}

func itemChoices(ctx context.Context, items []model.Item) []choice {
	var choices []choice
	for _, it := range items {
		label := nestedTitle(ctx, it)
		if _, embargoed := shell(ctx).State.Embargoes[it.ID]; embargoed {
			label = t(ctx, "%s (under embargo)", label)
		}
		choices = append(choices, choice{string(it.ID), label})
	}
	return choices
}

// nestedTitle puts a page's parents before it.
func nestedTitle(ctx context.Context, it model.Item) string {
	title := titleOf(ctx, it)
	for _, parent := range shell(ctx).State.Drafts.Parents(it) {
		title = titleOf(ctx, parent) + " › " + title
	}
	return title
}
