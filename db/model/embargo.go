package model

import (
	"maps"
	"slices"
	"time"
)

var embargoField = Field{
	Key: "embargo", Label: "Embargo until", Type: Moment, offPage: true,
	Help: "Before this time nobody can publish it, nor its images and files. Leave it empty for none.",
}

// Embargo keeps an item's change out of every publish.
type Embargo struct {
	// Until is zero if the time cannot be read. The embargo then lasts until someone corrects it.
	Until time.Time
	// Of is the item that has it, which for an image or a file is one that uses it.
	Of ItemID
}

// HasEmbargo reports whether an item has an embargo, ended or not.
func (it Item) HasEmbargo() bool { return it.Values[embargoField.Key] != "" }

// EmbargoAt returns the item's own embargo, if it has one that has not ended.
func (it Item) EmbargoAt(now time.Time) (Embargo, bool) {
	typed := it.Values[embargoField.Key]
	if typed == "" {
		return Embargo{}, false
	}
	until, err := time.Parse(time.RFC3339, typed)
	return Embargo{Until: until, Of: it.ID}, err != nil || until.IsZero() || until.After(now)
}

// Outlasts reports whether it ends after another.
func (e Embargo) Outlasts(other Embargo) bool {
	return !other.Until.IsZero() && (e.Until.IsZero() || e.Until.After(other.Until))
}

// EmbargoesAt finds the drafts that are under embargo at a time, with the images and files that they use.
// Of several that use one, the last to end holds it.
func (s State) EmbargoesAt(now time.Time) map[ItemID]Embargo {
	own := map[ItemID]Embargo{}
	for id, draft := range s.Drafts {
		if embargo, holds := draft.Item.EmbargoAt(now); holds {
			own[id] = embargo
		}
	}
	if len(own) == 0 {
		return nil
	}
	library, embargoes := s.Drafts.library(), map[ItemID]Embargo{}
	for _, id := range slices.Sorted(maps.Keys(own)) {
		for used := range library.usedBy(s.Drafts[id].Item) {
			if other, shared := embargoes[used]; !shared || own[id].Outlasts(other) {
				embargoes[used] = own[id]
			}
		}
	}
	for id, embargo := range own {
		if !s.Drafts[id].Item.Hidden() { // Taking a page off the site must not wait.
			embargoes[id] = embargo
		}
	}
	return embargoes
}

// JudgeEmbargoes sets Embargoes for a time. It needs the holds and the schedules.
func (s *State) JudgeEmbargoes(now time.Time) {
	s.Embargoes = s.EmbargoesAt(now)
	s.judgedFrom, s.judgedUntil = time.Time{}, time.Time{}
	for _, draft := range s.Drafts {
		embargo, holds := draft.Item.EmbargoAt(now)
		switch {
		case !holds && embargo.Until.After(s.judgedFrom):
			s.judgedFrom = embargo.Until
		case holds && !embargo.Until.IsZero() && (s.judgedUntil.IsZero() || embargo.Until.Before(s.judgedUntil)):
			s.judgedUntil = embargo.Until
		}
	}
}

// JudgedFor reports whether Embargoes is still right at a time.
func (s State) JudgedFor(now time.Time) bool {
	return !now.Before(s.judgedFrom) && (s.judgedUntil.IsZero() || now.Before(s.judgedUntil))
}

// SayEmbargo tells why an item cannot go out.
func (s State) SayEmbargo(id ItemID, embargo Embargo) Message {
	name, zone := s.Named(embargo.Of).Called(), s.Zone()
	until := LocalMoment(embargo.Until.Format(time.RFC3339), zone)
	said := Say("“%v” is under embargo until %s (%s).", name, until, zone.String())
	if embargo.Until.IsZero() {
		said = Say("“%v” is under an embargo whose time cannot be read, so it lasts until that is corrected.", name)
	}
	if embargo.Of == id {
		return said
	}
	return Sentences(said, Say("“%v” is used by it, and waits with it.", s.Named(id).Called()))
}

// EmbargoWarnings finds what looks like a slip in the embargo of an item that is not on the site yet.
func (it Item) EmbargoWarnings(now time.Time, zone *time.Location) Problems {
	const longPast = 7 * 24 * time.Hour
	switch embargo, holds := it.EmbargoAt(now); {
	case embargo.Until.IsZero():
	case !holds && now.Sub(embargo.Until) > longPast:
		return Problems{it.Warning(embargoField.Key, Say("This time is long past, so it holds nothing back. Check the year and the month."))}
	case holds && it.Get("date") != "" && it.Get("date") < embargo.Until.In(zone).Format(time.DateOnly):
		return Problems{it.Warning("date", Say("This is before the embargo ends, so it would look as if it had been disclosed early."))}
	}
	return nil
}
