package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

type draftsCommand struct {
	List    draftsListCommand    `cmd:"" default:"withargs" help:"List the unpublished changes. The word list may be left out."`
	Hold    draftsHoldCommand    `cmd:"" help:"Mark items as not ready, and take them out of their schedules."`
	Ready   draftsReadyCommand   `cmd:"" help:"Let items go out with the next publish."`
	Discard draftsDiscardCommand `cmd:"" help:"Put drafts back to what is live."`
}

func (draftsCommand) Help() string {
	return example("", "imprint drafts", "imprint drafts hold page.about")
}

type draftsListCommand struct {
	JSON bool `name:"json" help:"Print a JSON array."`
	dataFlag
}

func (draftsListCommand) Help() string {
	return example("Each is ready, held, scheduled or embargoed, or unapproved on a site that requires approvals. A plain publish takes only what is ready.", "imprint drafts", "imprint drafts list --json")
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

// changesNamed finds each key's item, once. Its draft may be what is live.
func changesNamed(state *model.State, keys []string) ([]model.Change, error) {
	items := state.ByKey()
	var changes []model.Change
	for _, key := range keys {
		id, found := items[strings.TrimSpace(key)]
		if !found {
			return nil, fmt.Errorf("there is no item %q, so nothing was done: `imprint drafts` lists the keys, such as page.about", key)
		}
		if change := state.ChangeOf(id); !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

type keyArguments struct {
	Keys []string `arg:"" name:"key" help:"An item's key, such as page.about or company."`
	dataFlag
}

// change runs work on the named items, then says of each what has become of it.
func (c keyArguments) change(p *process, outcome string, work func(*db.Store, *model.State, []model.Change) error) error {
	return c.withState(p, func(store *db.Store, state *model.State) error {
		changes, err := changesNamed(state, c.Keys)
		if err != nil {
			return err
		}
		if err := work(store, state, changes); err != nil {
			return err
		}
		after, err := store.State(p.ctx)
		if err != nil {
			return err
		}
		for i, entry := range draftEntries(state, changes, nil) {
			p.printf("%s %s\n", entry.Key, outcome)
			id := changes[i].Item
			if !entry.ScheduledFor.IsZero() && len(after.Scheduled[id]) == 0 {
				p.printf("  It is no longer scheduled for %s.\n", entry.ScheduledFor.Format(time.RFC3339))
			}
			if embargo, embargoed := after.Embargoes[id]; embargoed {
				p.printf("  %v\n", after.SayEmbargo(id, embargo))
			}
			if after.LacksApproval(id) {
				p.printf("  It still needs a second person's approval, in the back-office.\n")
			}
		}
		return nil
	})
}

type draftsHoldCommand struct{ keyArguments }

func (draftsHoldCommand) Help() string {
	return example("The hold is the same one that staff see, and editing does not lift it.", "imprint drafts hold page.about service.consulting")
}

func (c draftsHoldCommand) Run(p *process) error {
	return c.change(p, "is held.", func(store *db.Store, _ *model.State, changes []model.Change) error {
		var ids []model.ItemID
		for _, change := range changes {
			ids = append(ids, change.Item)
		}
		return store.Hold(p.ctx, model.CommandLine(), ids...)
	})
}

type draftsReadyCommand struct{ keyArguments }

func (draftsReadyCommand) Help() string {
	return example("A scheduled item leaves its schedule.", "imprint drafts ready page.about")
}

func (c draftsReadyCommand) Run(p *process) error {
	return c.change(p, "is ready.", func(store *db.Store, _ *model.State, changes []model.Change) error {
		return store.MarkReady(p.ctx, model.CommandLine(), changes...)
	})
}

type draftsDiscardCommand struct{ keyArguments }

func (draftsDiscardCommand) Help() string {
	return example("What is discarded stays in the item's history. The key of the API's versions is versions.", "imprint drafts discard versions")
}

func (c draftsDiscardCommand) Run(p *process) error {
	return c.change(p, "is back to what is live.", func(store *db.Store, _ *model.State, changes []model.Change) error {
		var discardings []db.Discarding
		for _, change := range changes {
			discardings = append(discardings, db.Discarding{Item: change.Item, Seen: change.To})
		}
		return store.Discard(p.ctx, model.CommandLine(), discardings...)
	})
}
