package model

import "strings"

// CSS is a stylesheet.
const CSS Type = 34

var _ = declareType(CSS, typeRule{trim: strings.TrimSpace, checkSize: checkCSSSize})

func checkCSSSize(css string) Message {
	if len(css) > maxCSSBytes {
		return Say("This CSS is over the limit of %d KB, and every visitor has to load it. Shorten it.", maxCSSBytes>>10)
	}
	return Message{}
}
