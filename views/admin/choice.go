package admin

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db/model"
)

// choice is a value of a select, with its label already translated.
type choice struct{ value, label string }

// options is written by hand, because each entry of a menu offers every page of the site.
func options(choices []choice, selected string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		var html strings.Builder
		html.Grow(100 * len(choices))
		for _, c := range choices {
			html.WriteString(`<option value="`)
			html.WriteString(templ.EscapeString(c.value))
			if c.value == selected {
				html.WriteString(`" selected>`)
			} else {
				html.WriteString(`">`)
			}
			html.WriteString(templ.EscapeString(c.label))
			html.WriteString("</option>")
		}
		_, err := io.WriteString(w, html.String())
		return err
	})
}

// choicesFor lists what a select offers. It always includes the current value, so that opening
// and saving a form never changes one that is wrong or gone.
func choicesFor(ctx context.Context, field *model.Field, value string) []choice {
	choices := []choice{{"", t(ctx, "Choose…")}}
	switch s := shell(ctx); field.Type {
	case model.PageRef:
		if s.pageChoices == nil {
			s.pageChoices = slices.Concat(choices, itemChoices(ctx, model.KindPage), itemChoices(ctx, model.KindService))
		}
		choices = slices.Clip(s.pageChoices)
	case model.ImageRef:
		choices = append([]choice{{"", t(ctx, "None")}}, itemChoices(ctx, model.KindImage)...)
	default:
		for _, option := range field.Options {
			choices = append(choices, choice{option.Value, described(ctx, option.Label)})
		}
	}
	if !slices.ContainsFunc(choices, func(c choice) bool { return c.value == value }) {
		choices = append(choices, choice{value, t(ctx, "%s (not available)", display(ctx, field, value))})
	}
	return choices
}

func itemChoices(ctx context.Context, kind model.Kind) []choice {
	var choices []choice
	for _, it := range shell(ctx).State.Drafts.Items(kind) {
		choices = append(choices, choice{string(it.ID), titleOf(ctx, it)})
	}
	return choices
}
