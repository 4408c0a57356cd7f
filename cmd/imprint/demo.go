package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish"
)

const defaultDemoData = "./demo-data"

// prepareDemo fills an empty database and publishes it. It leaves an earlier demo's edits alone.
func prepareDemo(ctx context.Context, store *db.Store, publisher *publish.Publisher, servesPublic bool) error {
	isDemo, optionErr := store.Option(ctx, db.Demo)
	state, stateErr := store.State(ctx)
	live, liveErr := store.LiveRelease(ctx)
	if err := errors.Join(optionErr, stateErr, liveErr); err != nil {
		return err
	}
	empty := len(state.Drafts)+len(state.Bin) == 0
	if isDemo == "" && !empty {
		return fmt.Errorf("%s holds a real site, so --demo will not touch it: leave --demo out, or give the demo a folder of its own with --data", store.Dir())
	}
	if empty {
		if err := importDemo(ctx, store); err != nil {
			return err
		}
	}
	if live.Row != 0 && !servesPublic {
		return nil
	}
	hosting, err := publisher.Hosting(ctx)
	if err != nil || live.BaseURL == hosting.BaseURL {
		return err
	}
	// On another port, the demo's absolute links must follow it there.
	request := publish.Request{Actor: model.CommandLine(), OwnNote: model.Say("The demo's new address")}
	if live.Row == 0 {
		request.OwnNote = model.Say("Demo content")
		request.Approve = (*model.State).Changes
	}
	_, err = publisher.Publish(ctx, request)
	return err
}

func importDemo(ctx context.Context, store *db.Store) error {
	plan, err := transfer.PlanContent(transfer.FullDemo(), model.Snapshot{}, false)
	if err != nil {
		return err
	}
	if err := store.SetOption(ctx, db.Demo, "yes"); err != nil {
		return err
	}
	_, err = store.Import(ctx, model.CommandLine(), "demo.json", plan.Batch)
	return err
}
