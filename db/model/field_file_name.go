package model

import "regexp"

// FileName is the name of a file in the library.
const FileName Type = 29

var _ = declareType(FileName, typeRule{parse: inAnyField(parseFileName)})

var fileNamePattern = regexp.MustCompile(`^[A-Za-z0-9][\w-]*(\.[\w-]+)*\.[A-Za-z0-9]+$`)

func parseFileName(typed string) (string, Message) {
	if !fileNamePattern.MatchString(typed) || len(typed) > MaxSlugLength {
		return "", Say("Use up to %d letters without accents, digits, hyphens and dots, and keep the ending, as in sample-report.pdf.", MaxSlugLength)
	}
	return typed, Message{}
}
