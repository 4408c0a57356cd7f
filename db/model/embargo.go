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
// One of those is free if a draft that is ready, or among those picked, uses it too.
func (s State) EmbargoesAt(now time.Time, picked []Change) map[ItemID]Embargo {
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
			if other, shared := embargoes[used]; !shared || other.Outlasts(own[id]) {
				embargoes[used] = own[id]
			}
		}
	}
	if len(embargoes) > 0 {
		s.freeWhatOthersUse(embargoes, own, library, picked)
	}
	for id, embargo := range own {
		if !s.Drafts[id].Item.Hidden() { // Taking a page off the site must not wait.
			embargoes[id] = embargo
		}
	}
	return embargoes
}

func (s State) freeWhatOthersUse(embargoes, own map[ItemID]Embargo, library libraryIndex, picked []Change) {
	isPicked := make(map[ItemID]bool, len(picked))
	for _, change := range picked {
		isPicked[change.Item] = true
	}
	for id, draft := range s.Drafts {
		_, embargoed := own[id]
		goesOut := isPicked[id] || !s.Changed(id) || s.ReadinessAfterEmbargo(id) == ReadinessReady
		if embargoed || !goesOut || draft.Item.Hidden() || id.Kind().InLibrary() {
			continue
		}
		for used := range library.usedBy(draft.Item) {
			delete(embargoes, used)
		}
	}
}

// JudgeEmbargoes sets Embargoes for a time. It needs the holds and the schedules.
func (s *State) JudgeEmbargoes(now time.Time) {
	s.Embargoes = s.EmbargoesAt(now, nil)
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
	said := Say("“%v” is under embargo until %s (%s).", name, LocalMoment(embargo.Until.Format(time.RFC3339), zone), zone.String())
	if embargo.Until.IsZero() {
		said = Say("“%v” is under an embargo whose time cannot be read, so it lasts until that is corrected.", name)
	}
	if embargo.Of == id {
		return said
	}
	return Sentences(said, Say("“%v” is used by it, and waits with it.", s.Named(id).Called()))
}
