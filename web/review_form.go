package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// reviewRow is one change as the review showed it. A script may send ticks alone, which have no stamp.
type reviewRow struct {
	model.Change
	stamp  string
	ticked bool
}

type reviewRows []reviewRow

func (rows reviewRows) ticked() []model.Change {
	var changes []model.Change
	for _, row := range rows {
		if row.ticked {
			changes = append(changes, row.Change)
		}
	}
	return changes
}

func (rows reviewRows) seen() []model.Seen {
	var seen []model.Seen
	for _, row := range rows {
		if row.ticked {
			seen = append(seen, model.Seen{Change: row.Change, Stamp: row.stamp})
		}
	}
	return seen
}

func (r *request) reviewRows() (reviewRows, error) {
	var rows reviewRows
	index := map[model.ItemID]int{}
	for _, value := range r.PostForm[admin.ShownField] {
		seen, err := readSeen(value)
		if err != nil {
			return nil, err
		}
		index[seen.Item] = len(rows)
		rows = append(rows, reviewRow{Change: seen.Change, stamp: seen.Stamp})
	}
	for _, value := range r.PostForm["change"] {
		row := reviewRow{ticked: true}
		if _, err := fmt.Sscan(value, &row.Item, &row.From, &row.To); err != nil {
			return nil, unreadableForm()
		}
		if i, shown := index[row.Item]; shown {
			rows[i].Change, rows[i].ticked = row.Change, true
		} else {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// note counts a line break as one character, as the browser did.
func (r *request) note() string { return strings.ReplaceAll(r.PostForm.Get("note"), "\r\n", "\n") }

// takeReview stores the form's note and holds what was unticked, whatever becomes of the rest.
// It then refuses if a ticked change is no longer as it was shown.
func (a *App) takeReview(r *request) (reviewRows, error) {
	ctx := context.WithoutCancel(r.Context()) // Its sender may be reloading already.
	rows, rowsErr := r.reviewRows()
	state, stateErr := a.Store.State(ctx)
	if err := errors.Join(rowsErr, stateErr); err != nil {
		return nil, err
	}
	var unticked []model.ItemID
	var tooLate error
	for _, row := range rows {
		// The review's script sends only the boxes that changed, and may have missed the answer to a tick.
		wasTicked := row.stamp == string(model.ReadinessReady) || r.wantsJSON()
		if row.ticked || !wasTicked || state.KeptBack(row.Item) || r.Form.Has("only") {
			continue
		}
		if state.Changed(row.Item) {
			unticked = append(unticked, row.Item)
		}
		if state.Live[row.Item].ID != row.From {
			tooLate = model.Say("“%v” has been published since this screen was shown. To take that back, roll back under Releases.", state.Named(row.Item).Called())
		}
	}
	if len(unticked) > 0 {
		if err := a.Store.Hold(ctx, r.actor(), unticked...); err != nil {
			return nil, err
		}
	}
	if err := a.keepNote(ctx, r); err != nil {
		return nil, err
	}
	return rows, cmp.Or(tooLate, a.Store.CheckSeen(ctx, rows.seen()))
}

func (a *App) keepNote(ctx context.Context, r *request) error {
	if fix := model.CheckLength(r.note()); !fix.IsZero() {
		return fix
	}
	if !r.PostForm.Has("note") {
		return nil
	}
	return a.Store.SetReviewNote(ctx, r.User.ID, r.note())
}

// readyWhatWasTicked lifts the holds that the form showed, and that its sender has ticked.
func (a *App) readyWhatWasTicked(r *request, rows reviewRows) error {
	var lifted []model.Change
	for _, row := range rows {
		if row.ticked && strings.HasPrefix(row.stamp, string(model.ReadinessHeld)) && !r.Form.Has("only") {
			lifted = append(lifted, row.Change)
		}
	}
	if len(lifted) == 0 {
		return nil
	}
	return a.Store.MarkOnlyReady(context.WithoutCancel(r.Context()), r.actor(), lifted...)
}
