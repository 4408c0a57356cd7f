package model

// List is entries, each with the fields in Field.Entry. It has no slot of its own.
const List Type = 3

var _ = declareType(List, typeRule{})
