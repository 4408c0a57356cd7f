package markdown

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"github.com/imprint-cms/imprint/db/model"
)

// Plain is a body's words on one line, without its markup. A body past the limits is left as it is.
func Plain(body string) string {
	document, err := Render(body, Page{URL: &url.URL{}, PlainCode: true, wordsOnly: true})
	if err != nil {
		return model.OneLine(body)
	}
	return textOf(document.HTML)
}

func textOf(markup string) string {
	var words strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			words.Write(tokens.Text())
		}
	}
	return model.OneLine(words.String())
}
