package model

// Slug is a part of an address, or an id.
const Slug Type = 8

var _ = declareType(Slug, typeRule{parse: inAnyField(parseSlug), notProse: true})
