package front

import (
	"path"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// Converter makes an entry's Body, given how its generator expands a template's tags.
func (d *Document) Converter(expand func(source.Noter) string) func(source.Noter) string {
	return func(note source.Noter) string {
		switch {
		case IsHTML(d.Name):
			return body.FromHTML(expand(note), note)
		case IsOtherMarkup(d.Name):
			why := model.Say("Only Markdown and HTML are read, not %s.", path.Ext(d.Name))
			return body.AsCode(strings.TrimSpace(d.Body), why, note)
		}
		return body.FromMarkdown(expand(note), note)
	}
}

// Code is where the body has code that a template's tags must leave alone.
func (d *Document) Code() body.Code {
	if IsHTML(d.Name) {
		return body.Code{}
	}
	return body.CodeIn(d.Body)
}
