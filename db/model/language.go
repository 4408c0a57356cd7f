// Package model describes what staff edit: items, their fields, and the problems that keep
// them from being published. It does no I/O.
//
// Each kind of item lists its fields once. Forms, storage, merges, diffs, search and the
// translation table all walk that description.
package model

// Lang is a language of the site, by its ISO 639-1 code.
type Lang string

// The site's languages.
const (
	English Lang = "en"
	Polish  Lang = "pl"
)

// Languages lists the site's languages. The first is where "/" leads.
func Languages() []Lang { return []Lang{English, Polish} }

// Other is the language that l is translated from and into.
func (l Lang) Other() Lang {
	if l == English {
		return Polish
	}
	return English
}

// Name is the language's name.
func (l Lang) Name() Message {
	if l == Polish {
		return Say("Polish")
	}
	return Say("English")
}

// Text is one piece of prose in each language.
type Text map[Lang]string

// Both makes a Text from its English and Polish.
func Both(english, polish string) Text { return Text{English: english, Polish: polish} }

// In picks one language out of a list of texts.
func In(lang Lang, texts []Text) []string {
	picked := make([]string, len(texts))
	for i, text := range texts {
		picked[i] = text[lang]
	}
	return picked
}
