package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

// Move is what is remembered of moving an old site in, so that doing it again updates and does not duplicate.
type Move struct {
	// Site is the same for every move of one old site. It is zero until the first has been stored.
	Site int64 `json:"-"`
	// Generator, Host and Title help to know the site again.
	Generator string `json:"generator"`
	Host      string `json:"host"`
	Title     string `json:"title"`
	// As and Language are what staff chose, which holds until they choose otherwise.
	As       map[string]string `json:"as,omitempty"`
	Language Lang              `json:"language,omitempty"`
	Items    []MovedItem       `json:"-"`
	ToDos    []ToDo            `json:"-"`
}

// MovedItem is one item as the old site last gave it, which tells its changes from those made here.
type MovedItem struct {
	// Keys name what it was made from, such as a file for each language.
	Keys []string `json:"keys"`
	Item Item     `json:"item"`
	// Checksum is that of an image's or a file's bytes in the old site.
	Checksum string `json:"checksum,omitempty"`
}

// ToDo is something that a move could not carry as it was.
type ToDo struct {
	Topic Topic `json:"topic"`
	// File and Line are its place in the old site. Line is zero for a whole file.
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Item, Path and Excerpt are its place here, as in a Problem. It may have none.
	Item    ItemID  `json:"item,omitempty"`
	Path    string  `json:"path,omitempty"`
	Excerpt string  `json:"excerpt,omitempty"`
	Message Message `json:"message"`
	Done    bool    `json:"-"`
}

// Key stays the same when the site is moved again, even if lines have been added above.
func (t ToDo) Key() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%v", t.File, t.Path, t.Message.asFirstWorded()))
	return hex.EncodeToString(sum[:10])
}

// Source is its place in the old site, as in "content/about.md:12".
func (t ToDo) Source() string {
	if t.Line == 0 {
		return t.File
	}
	return fmt.Sprintf("%s:%d", t.File, t.Line)
}

// Settled reports whether the drafts show that it has been seen to.
func (t ToDo) Settled(drafts Snapshot) bool {
	draft, exists := drafts[t.Item]
	switch {
	case t.Item == "" || t.Item.Fixed():
		return false
	case !exists:
		return true
	case t.Topic == TopicHidden:
		return !draft.Item.Hidden()
	}
	return t.Topic == TopicAlt && (draft.Item.Get(t.Path) != "" || draft.Item.flag("decorative"))
}

// ToDosOn picks those of a topic. An empty one is any.
func ToDosOn(topic Topic, toDos []ToDo) []ToDo {
	return slices.DeleteFunc(slices.Clone(toDos), func(toDo ToDo) bool { return topic != "" && toDo.Topic != topic })
}

// Topic is a sort of ToDo.
type Topic string

// The topics.
const (
	TopicHidden   Topic = "hidden"
	TopicChanged  Topic = "changed"
	TopicText     Topic = "text"
	TopicMarkup   Topic = "markup"
	TopicEmbed    Topic = "embed"
	TopicFile     Topic = "file"
	TopicLink     Topic = "link"
	TopicAddress  Topic = "address"
	TopicDetail   Topic = "detail"
	TopicAlt      Topic = "alt"
	TopicLanguage Topic = "language"
	TopicLeftOut  Topic = "left-out"
)

// Topics lists them, the most pressing first.
func Topics() []Topic {
	return []Topic{
		TopicHidden, TopicChanged, TopicText, TopicMarkup, TopicEmbed, TopicFile, TopicLink,
		TopicAddress, TopicDetail, TopicAlt, TopicLanguage, TopicLeftOut,
	}
}

// Label names the topic.
func (t Topic) Label() Message {
	return map[Topic]Message{
		TopicHidden: Say("Arrived hidden"), TopicChanged: Say("Changed since the last move"),
		TopicText:   Say("Texts to check"),
		TopicMarkup: Say("Shortcodes and tags"), TopicEmbed: Say("Embedded content"),
		TopicFile: Say("Missing pictures and files"),
		TopicLink: Say("Dead links"), TopicAddress: Say("Addresses"),
		TopicDetail: Say("Titles, dates, authors and tags"),
		TopicAlt:    Say("Images to describe"), TopicLanguage: Say("Other languages"), TopicLeftOut: Say("Left out"),
	}[t]
}
