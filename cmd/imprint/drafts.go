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

// draftsWork does something to the named items, given the state in which they were found.
type draftsWork func(*db.Store, *model.State, []model.Change) error

// change runs work on the named items, then says of each what has become of it.
func (c keyArguments) change(p *process, outcome string, work draftsWork) error {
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
