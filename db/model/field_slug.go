package model

// Slug is a part of an address, or an id.
const Slug Type = 8

var _ = declareType(Slug, typeRule{parse: inAnyField(parseSlug), notProse: true})

func parseSlug(typed string) (string, Message) {
	switch slug := Slugify(typed); {
	case slug == "":
		return "", Say("Use lower-case letters, digits and hyphens, such as web-pentest.")
	case slug != typed:
		return "", Say("Use up to %d lower-case letters, digits and hyphens, such as %s.", MaxSlugLength, slug)
	}
	return typed, Message{}
}
