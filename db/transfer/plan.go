// Package transfer moves content in and out of the drafts: the content file, translation files
// and another site's API. It stores nothing but temporary files. An import reads a snapshot of the drafts and
// returns a batch of edits, which the caller can show first and then apply in one transaction.
package transfer

import (
	"io"
	"maps"

	"github.com/imprint-cms/imprint/db/model"
)

// Plan is what an import would do.
type Plan struct {
	// Batch holds only edits that change something.
	Batch model.Batch
	// Notes tell staff what was inferred, left out or left to do.
	Notes []model.Message
}

// planner builds the drafts as they will be after an import, and derives the batch from them.
type planner struct {
	drafts, result model.Snapshot
	files          map[string][]byte
	spooled        map[string]*io.SectionReader
	notes          []model.Message
}

func newPlanner(drafts model.Snapshot) *planner {
	result := make(model.Snapshot, len(drafts))
	maps.Copy(result, drafts)
	return &planner{drafts: drafts, result: result, files: map[string][]byte{}, spooled: map[string]*io.SectionReader{}}
}

func (p *planner) note(message model.Message) { p.notes = append(p.notes, message) }

// put takes an item as one person's edit of its draft.
func (p *planner) put(it model.Item) error { return p.putTidy(it.AsEditOf(p.drafts.Item(it.ID))) }

// putTidy takes an item with its stale marks as they are.
func (p *planner) putTidy(it model.Item) error {
	p.result[it.ID] = model.Revision{Item: it}
	return it.CheckLimits()
}

// setOrder gives the listed items their order. If they already stand in it, nothing moves;
// otherwise they go in front of the rest.
func (p *planner) setOrder(kind model.Kind, ids []model.ItemID) error {
	listed := make(map[model.ItemID]bool, len(ids))
	for _, id := range ids {
		listed[id] = true
	}
	var rest []model.ItemID
	next := 0
	for _, it := range p.result.Items(kind) {
		if next < len(ids) && ids[next] == it.ID {
			next++
		} else if !listed[it.ID] && !it.ID.Fixed() {
			rest = append(rest, it.ID)
		}
	}
	if next == len(ids) {
		return nil
	}
	navigation := p.result.Item(model.KindNavigation.ID()).Clone()
	navigation.SetOrder(kind, append(ids, rest...))
	return p.put(navigation)
}

// checkCounts refuses more items than a site may have.
func (p *planner) checkCounts() error {
	counts := map[*model.Limit]int{}
	for id := range p.result {
		if !id.Fixed() {
			counts[id.Kind().Collection().Limit]++
		}
	}
	for _, kind := range model.Kinds() {
		if err := checkCount(kind, counts[kind.Collection().Limit]); err != nil {
			return err
		}
	}
	return nil
}

func checkCount(kind model.Kind, count int) error {
	if limit := kind.Collection().Limit; limit != nil && count > limit.Most {
		return model.Say("The site would have %d %v, and the limit is %d. Import fewer, or delete some first.", count, limit.Of, limit.Most)
	}
	return nil
}

// checkSize refuses a file that is too large to read.
func checkSize(data []byte) error {
	if len(data) > model.MaxImportBytes {
		return model.Say("The file is over the limit of %d MB. Split it into several files.", model.MaxImportBytes>>20)
	}
	return nil
}

func (p *planner) plan() Plan {
	plan := Plan{Notes: p.notes}
	if len(p.files) > 0 {
		plan.Batch.Files = p.files
	}
	if len(p.spooled) > 0 {
		plan.Batch.Spooled = p.spooled
	}
	for _, it := range p.result.All() {
		draft, exists := p.drafts[it.ID]
		if !it.Equal(draft.Item) || !exists && !it.ID.Fixed() {
			plan.Batch.Edits = append(plan.Batch.Edits, model.Edit{From: draft.ID, Item: it})
		}
	}
	for _, it := range p.drafts.All() {
		if _, kept := p.result[it.ID]; !kept && !it.ID.Fixed() {
			plan.Batch.Edits = append(plan.Batch.Edits, model.Edit{From: p.drafts[it.ID].ID, Item: it, Delete: true})
		}
	}
	return plan
}

// namingWhatIsEmptied adds a note for each item that would lose a field whole,
// which is what leaving one out of the file does.
func (p Plan) namingWhatIsEmptied(drafts model.Snapshot) Plan {
	for _, edit := range p.Batch.Edits {
		before := drafts.Item(edit.Item.ID)
		if emptied := emptiedFields(before, edit.Item); len(emptied) > 0 && !edit.Delete {
			note := model.Say("%s: these are empty or absent in the file, so it empties them: %v.",
				before.Key(), model.Joined(", ", emptied...))
			p.Notes = append(p.Notes, note)
		}
	}
	return p
}

func emptiedFields(before, after model.Item) []model.Message {
	var labels []model.Message
	for _, field := range contentFields(before) {
		if field.Type == model.List {
			if before.Values[field.Key] != "" && after.Values[field.Key] == "" {
				labels = append(labels, model.Message{Format: field.Label})
			}
			continue
		}
		for _, slot := range before.SlotsOf(field) {
			// A switch that is back at its default has lost no text.
			if before.Values[slot.Path] != "" && after.Values[slot.Path] == "" && field.Type != model.Bool {
				labels = append(labels, slot.Label())
			}
		}
	}
	return labels
}
