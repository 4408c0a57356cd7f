package model

import (
	"strings"
	"unicode"

	"github.com/imprint-cms/imprint/db/model/textdiff"
)

// Markdown is a body.
const Markdown Type = 2

var _ = declareType(Markdown, typeRule{trim: trimBody, checkSize: checkBodySize, merge: textdiff.Merge})

// trimBody leaves the spaces before the first word: four of them start a code block.
func trimBody(body string) string {
	body = strings.TrimRightFunc(body, unicode.IsSpace)
	indent := len(body) - len(strings.TrimLeft(body, " \t\n"))
	return body[strings.LastIndexByte(body[:indent], '\n')+1:]
}

func checkBodySize(body string) Message {
	if len(body) > MaxBodyBytes {
		return Say("This text is over the limit of %d KB. Shorten it, or split it over several pages.", MaxBodyBytes>>10)
	}
	return Message{}
}
