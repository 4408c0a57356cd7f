package web

import (
	"net/http"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

func convertPaste(r *request) error {
	converted, err := markdown.Paste(r.PostForm.Get("html"))
	if err != nil {
		return model.Say("What was pasted could not be converted. Paste it as plain text. The details: %s", err.Error())
	}
	answer := map[string]string{"markdown": converted.Markdown}
	if len(converted.Notes) > 0 {
		answer["note"] = r.locale().Say(model.Sentences(converted.Notes...))
	}
	return r.json(http.StatusOK, answer)
}
