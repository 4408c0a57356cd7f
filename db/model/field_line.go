package model

// Line is one line of plain text.
const Line Type = 0

var _ = declareType(Line, typeRule{})
