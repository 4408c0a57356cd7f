package bilingual

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// passage is the content of a source, a seg-source or a target.
type passage struct {
	// runs start and end with a gap, and have one between every two segments.
	runs []run
	// preserved is set if xml:space says that its white space is text.
	preserved bool
	// unreadable refuses its first placeholder that does not say what it stands for.
	unreadable error
}

// run is a segment, or the gap beside one.
type run struct {
	text      string
	isSegment bool
	id        string
}

func (p passage) String() string {
	var text strings.Builder
	for _, run := range p.runs {
		text.WriteString(run.text)
	}
	return text.String()
}

func (p passage) segments() []run {
	return slices.DeleteFunc(slices.Clone(p.runs), func(r run) bool { return !r.isSegment })
}

// passageReader reads an element's text through its inline markup.
type passageReader struct {
	*xliffReader
	passage
	text strings.Builder
	// placeholders holds what each stands for, by id. A target's may be described only in the source.
	placeholders map[string]string
	inSegment    bool
}

func (r *xliffReader) readPassage(placeholders map[string]string) (passage, error) {
	reader := passageReader{xliffReader: r, passage: passage{preserved: r.preservesSpace()}, placeholders: placeholders}
	err := r.within(reader.token)
	reader.endRun(run{})
	return reader.passage, err
}

func (r *passageReader) endRun(ended run) {
	ended.text = r.text.String()
	r.runs = append(r.runs, ended)
	r.text.Reset()
}

func (r *passageReader) token(token xml.Token) error {
	switch token := token.(type) {
	case xml.CharData:
		r.text.Write(token)
	case xml.StartElement:
		switch name := token.Name.Local; {
		case name == "mrk" && isDeletion(token):
			return r.skip()
		case name == "mrk" && attribute(token, "mtype") == "seg" && !r.inSegment:
			return r.segment(token)
		case !slices.Contains([]string{"mrk", "g", "ph", "bpt", "ept", "it", "sub"}, name):
			r.placeholder(token)
		}
	}
	return nil
}

func (r *passageReader) segment(start xml.StartElement) error {
	r.endRun(run{})
	r.inSegment = true
	err := r.within(r.token)
	r.inSegment = false
	r.endRun(run{isSegment: true, id: attribute(start, "mid")})
	return err
}

func (r *passageReader) placeholder(element xml.StartElement) {
	const longestReused = 100 // Or a small file could repeat a long text until it fills the memory.
	id, text := attribute(element, "id"), attribute(element, "equiv-text")
	if text == "" && attribute(element, "ctype") == "lb" {
		text = "\n"
	}
	key := element.Name.Local + " " + id
	text = cmp.Or(text, r.placeholders[key])
	if id != "" && len(text) <= longestReused {
		r.placeholders[key] = text
	}
	if text == "" && r.unreadable == nil {
		r.unreadable = at(r.place(), model.Say("This text holds a <%s> tag, and what it stands for is not in the file. Replace it with plain text.", element.Name.Local))
	}
	r.text.WriteString(text)
}

// isDeletion knows the tracked changes of Trados and memoQ.
func isDeletion(mark xml.StartElement) bool {
	switch attribute(mark, "mtype") {
	case "x-sdl-deleted", "x-sdl-feedback-deleted":
		return true
	case "x-mq-tc":
		return slices.ContainsFunc(mark.Attr, func(a xml.Attr) bool {
			return a.Name.Local == "tctype" && a.Value == "del"
		})
	}
	return false
}
