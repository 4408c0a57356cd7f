package bilingual

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// Progress is what a translator's tool says of a translation.
type Progress int

// A spreadsheet, or a target without a state, leaves it unstated.
const (
	Unstated Progress = iota
	Unfinished
	Finished
)

func progressOf(state string) Progress {
	switch strings.TrimSpace(state) {
	case "":
		return Unstated
	case stateTranslated, "signed-off", "final":
		return Finished
	}
	return Unfinished
}

func (r *xliffReader) unit(start xml.StartElement) error {
	unit := Unit{
		Key:  strings.TrimSpace(cmp.Or(attribute(start, "resname"), attribute(start, "id"))),
		Text: model.Text{}, Source: r.source, Place: r.place(),
	}
	if unit.Key == "" {
		return unit.Refuse(model.Say("This trans-unit has no id. Put its key back."))
	}
	// A tool may have put something of its own here.
	unit.Exported, _ = parseFingerprint(attribute(start, xliffFingerprint))
	var source, segmented, target passage
	placeholders := map[string]string{}
	err := r.within(func(token xml.Token) (err error) {
		element, isStart := token.(xml.StartElement)
		switch name := r.nameOf(element); {
		case !isStart:
		case name == "source":
			source, err = r.readPassage(placeholders)
		case name == "seg-source":
			segmented, err = r.readPassage(placeholders)
		case name == "target":
			unit.Progress = progressOf(attribute(element, "state"))
			target, err = r.readPassage(placeholders)
		default:
			err = r.skip() // Suggestions in alt-trans have targets of their own.
		}
		return err
	})
	if err := cmp.Or(err, target.unreadable); err != nil {
		return err
	}
	sourceText := source.asSource()
	if line := unwrap(sourceText); unit.Exported.Matches(r.source, line) {
		sourceText = line
	}
	// A source with a hole in it would pass for one that has changed.
	if source.unreadable == nil {
		unit.Text[r.source] = sourceText
	}
	unit.Partial = target.lacksSegmentOf(segmented)
	if !unit.Partial {
		unit.Text[r.source.Other()] = target.asTarget(sourceText, segmented)
	}
	r.units, err = appendUnit(r.units, unit)
	return err
}

// lacksSegmentOf reports whether a target has some of its segments translated, and not all.
func (p passage) lacksSegmentOf(segmented passage) bool {
	own, wanted := p.segments(), segmented.segments()
	isEmpty := func(segment run) bool { return blank(segment.text) }
	if len(own) == 0 || blank(p.String()) {
		return false
	}
	if len(wanted) == 0 {
		return slices.ContainsFunc(own, isEmpty)
	}
	// Segments that were merged leave an empty one on both sides.
	return len(slices.DeleteFunc(own, isEmpty)) < len(slices.DeleteFunc(wanted, isEmpty))
}
