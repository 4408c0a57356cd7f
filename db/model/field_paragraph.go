package model

import "strings"

// Paragraph is plain text that may hold line breaks.
const Paragraph Type = 1

var _ = declareType(Paragraph, typeRule{trim: strings.TrimSpace})
