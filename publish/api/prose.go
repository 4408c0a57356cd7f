package api

import "github.com/imprint-cms/imprint/db/model"

// localised is a value in every language.
type localised[T any] map[model.Lang]T

func localisedList(texts []model.Text) localised[[]string] {
	if len(texts) == 0 {
		return nil
	}
	lists := localised[[]string]{}
	for _, lang := range model.Languages() {
		lists[lang] = model.In(lang, texts)
	}
	return lists
}

// prose is English in v1 and localised from v2 on.
type prose[T any] struct {
	texts       localised[T]
	englishOnly bool
}

func proseOf[T any](v Version, texts map[model.Lang]T) prose[T] {
	return prose[T]{texts: texts, englishOnly: v.isV1()}
}

func (p prose[T]) IsZero() bool { return len(p.texts) == 0 }

func (p prose[T]) MarshalJSON() ([]byte, error) {
	if p.englishOnly {
		return Encode(p.texts[model.English]), nil
	}
	return Encode(p.texts), nil
}

// shapeIn gives the schema a value of the type that a version encodes.
func (prose[T]) shapeIn(v Version) any {
	if v.isV1() {
		return *new(T)
	}
	return localised[T]{}
}
