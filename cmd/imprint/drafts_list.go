package main

import (
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

type draftsListCommand struct {
	JSON bool `name:"json" help:"Print a JSON array."`
	dataFlag
}

func (draftsListCommand) Help() string {
	return example("Each is ready, held, scheduled or embargoed, or unapproved on a site that requires approvals. A plain publish takes only what is ready.", "imprint drafts", "imprint drafts list --json")
}

func (c draftsListCommand) Run(p *process) error {
	return c.withState(p, func(store *db.Store, state *model.State) error {
		changes := state.Unpublished()
		authors, err := store.Authors(p.ctx, changes)
		if err != nil {
			return err
		}
		entries := draftEntries(state, changes, authors)
		if c.JSON {
			return p.printJSON(entries)
		}
		if len(entries) == 0 {
			p.printf("There are no unpublished changes.\n")
			return nil
		}
		rows := [][]string{{"KEY", "STATE", "AUTHORS"}}
		for _, entry := range entries {
			rows = append(rows, []string{entry.Key, entry.describeState(), strings.Join(entry.Authors, ", ")})
		}
		return p.printTable(rows)
	})
}

// draftEntry is one unpublished change, as the command prints it.
type draftEntry struct {
	Key            string          `json:"key"`
	State          model.Readiness `json:"state"`
	Authors        []string        `json:"authors"`
	ScheduledFor   time.Time       `json:"scheduledFor,omitzero"`
	EmbargoedUntil time.Time       `json:"embargoedUntil,omitzero"`
	NeedsApproval  bool            `json:"needsApproval,omitzero"`
}

func (e draftEntry) describeState() string {
	var parts []string
	if e.State != model.ReadinessScheduled {
		parts = append(parts, string(e.State))
	}
	if !e.EmbargoedUntil.IsZero() {
		parts[0] += " until " + e.EmbargoedUntil.Format(time.RFC3339)
	}
	if !e.ScheduledFor.IsZero() {
		parts = append(parts, "scheduled for "+e.ScheduledFor.Format(time.RFC3339))
	}
	if e.NeedsApproval && e.State != model.ReadinessUnapproved {
		parts = append(parts, string(model.ReadinessUnapproved))
	}
	return strings.Join(parts, ", ")
}

func draftEntries(state *model.State, changes []model.Change, authors map[model.ItemID][]string) []draftEntry {
	keys, entries := state.Keys(), []draftEntry{}
	for _, change := range changes {
		id := change.Item
		entry := draftEntry{Key: keys[id], State: state.Readiness(id), Authors: append([]string{}, authors[id]...)}
		if scheduled := state.Scheduled[id]; len(scheduled) > 0 {
			entry.ScheduledFor = scheduled[0].RunAt
		}
		entry.EmbargoedUntil, entry.NeedsApproval = state.Embargoes[id].Until, state.LacksApproval(id)
		entries = append(entries, entry)
	}
	return entries
}
