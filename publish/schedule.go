package publish

import (
	"context"
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// Schedule stores reviewed changes, to be published at a time.
func (p *Publisher) Schedule(ctx context.Context, schedule model.Schedule) error {
	if !schedule.RunAt.After(p.store.Now()) {
		return model.Say("That time has passed. Choose a later one, or publish now.")
	}
	if len(schedule.Changes) == 0 {
		return model.Say("Tick at least one change to schedule.")
	}
	if err := schedule.Author.MayPublish(); err != nil {
		return err
	}
	for _, change := range schedule.Changes {
		if err := schedule.Author.MayChange(change.Item.Kind()); err != nil {
			return err
		}
	}
	// The trial is as of the day: a sunset that gives enough notice today may not then. It may
	// hold earlier schedules that only an admin could make.
	trial := Request{
		Actor: model.CommandLine(), Note: schedule.Note, DryRun: true, asOf: schedule.RunAt.UTC(),
		Approve: func(state *model.State) []model.Change { return afterEarlierSchedules(state, schedule) },
	}
	if _, err := p.Publish(ctx, trial); err != nil {
		return err
	}
	return p.store.AddSchedule(ctx, schedule)
}

func (p *Publisher) runSchedule(ctx context.Context, id int64) error {
	t, unlock, err := p.begin(ctx, p.liveHosting)
	if err == nil {
		defer unlock()
		err = p.publishSchedule(ctx, t, id)
	}
	if err == nil || ctx.Err() != nil { // A shutdown leaves it waiting.
		return err
	}
	if _, changed := errors.AsType[db.Overruled](err); changed { // What is left of it runs at the next tick.
		return nil
	}
	p.config.Log.Error("a scheduled publish failed", "error", err)
	return p.store.FailSchedule(ctx, id, Explain(err))
}

// publishSchedule looks again under the lock: the schedule may have been cancelled, or run by another server.
func (p *Publisher) publishSchedule(ctx context.Context, t *turn, id int64) error {
	schedules, err := p.store.Schedules(ctx)
	i := slices.IndexFunc(schedules, func(s model.Schedule) bool { return s.ID == id && s.State == model.Waiting })
	if err != nil || i < 0 {
		return err
	}
	request := Request{Actor: schedules[i].Author, Approve: Exactly(schedules[i].Changes), Note: schedules[i].Note, schedule: id}
	if err := request.authorise(); err != nil {
		return err
	}
	_, err = p.publish(ctx, t, request)
	return err
}

// afterEarlierSchedules is a schedule's changes, with those that will be live by its time.
func afterEarlierSchedules(state *model.State, schedule model.Schedule) []model.Change {
	changes := slices.Clone(schedule.Changes)
	for id, scheduled := range state.Scheduled {
		if slices.ContainsFunc(schedule.Changes, func(c model.Change) bool { return c.Item == id }) {
			continue
		}
		for _, earlier := range slices.Backward(scheduled) {
			if !earlier.RunAt.After(schedule.RunAt) {
				changes = append(changes, model.Change{Item: id, From: state.Live[id].ID, To: earlier.To})
				break
			}
		}
	}
	return changes
}
