package model

// Tag is what articles are filed under.
const Tag Type = 27

var _ = declareType(Tag, typeRule{parse: inAnyField(parseTag)})
