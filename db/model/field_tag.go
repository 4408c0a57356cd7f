package model

import "strings"

// Tag is what articles are filed under.
const Tag Type = 27

var _ = declareType(Tag, typeRule{parse: inAnyField(parseTag)})

func parseTag(typed string) (string, Message) {
	const longest = 60
	tag := strings.TrimLeft(typed, "# ")
	switch {
	case strings.ContainsAny(tag, ",;"):
		return "", Say("Enter one tag here, and add another entry for the next.")
	case TagSlug(tag) == "" || len([]rune(tag)) > longest:
		return "", Say("Enter a tag of up to %d characters, with a Latin letter or a digit in it.", longest)
	}
	return tag, Message{}
}

// CheckTag says how to fix a tag that an article cannot have.
func CheckTag(tag string) Message {
	_, fix := parseTag(tag)
	return fix
}
