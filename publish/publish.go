package publish

import (
	"context"
	"sync"

	"github.com/imprint-cms/imprint/db/model"
)

// Publish applies approved changes to the live snapshot, and makes the result the live release.
func (p *Publisher) Publish(ctx context.Context, request Request) (Result, error) {
	if err := request.authorise(); err != nil {
		return Result{}, err
	}
	var reading sync.WaitGroup
	defer reading.Wait()
	reading.Go(func() { p.memory(ctx) }) // It takes as long as the rest of the database.
	t, unlock, err := p.begin(ctx, p.Hosting)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	if !request.asOf.IsZero() {
		t.now, t.doubt = request.asOf, model.Message{}
	}
	hosting, err := p.hostingChanges(ctx, t.Hosting, t.live)
	if err != nil {
		return Result{}, err
	}
	result, err := p.publish(ctx, t, request)
	result.Hosting = hosting
	return result, err
}

func (p *Publisher) publish(ctx context.Context, t *turn, request Request) (Result, error) {
	if err := request.expect(t.state); err != nil {
		return Result{}, err
	}
	plan := plan{Request: request, action: model.Published}
	if request.Approve != nil {
		plan.changes = request.Approve(t.state)
	}
	for _, change := range plan.changes {
		if t.state.ChosenReadiness(change.Item) != model.ReadinessReady && request.schedule == 0 {
			plan.picked = append(plan.picked, change.Item)
		}
	}
	var err error
	plan.snapshot, plan.changes, err = p.apply(ctx, t.state, request.Actor, plan.changes)
	if err != nil {
		return Result{}, err
	}
	if err := t.refuseEmbargoed(plan); err != nil {
		return Result{}, err
	}
	// The trial of a schedule takes in the earlier ones, which pass this gate by themselves.
	if request.asOf.IsZero() {
		if err := t.state.RefuseUnapproved(plan.changes); err != nil {
			return Result{}, err
		}
	}
	if request.Withdraw != "" {
		t.ledger, err = t.ledger.Withdraw(request.Withdraw)
		if err != nil {
			return Result{}, err
		}
	}
	return p.release(ctx, t, plan)
}
