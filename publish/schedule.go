package publish

import (
	"context"
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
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

// schedulePatience is how long a schedule is retried. Any later, its author may no longer want it out.
const schedulePatience = day

// runSchedules stops at one that must be retried, since the next may build on it.
func (p *Publisher) runSchedules(ctx context.Context) error {
	schedules, err := p.store.Schedules(ctx)
	for _, schedule := range schedules {
		if schedule.State == model.Waiting && !schedule.RunAt.After(p.store.Now()) {
			if err := p.runSchedule(ctx, schedule); err != nil {
				return err
			}
		}
	}
	return err
}

func (p *Publisher) runSchedule(ctx context.Context, schedule model.Schedule) error {
	t, unlock, err := p.begin(ctx, p.liveHosting)
	if err == nil {
		defer unlock()
		if err := t.trustClock(); err != nil {
			return err
		}
		err = p.publishSchedule(ctx, t, schedule.ID)
	}
	// A shutdown leaves it waiting, and so does a clock by which it may not be due at all.
	if err == nil || ctx.Err() != nil {
		return err
	} else if bucket.CauseOf(err) == bucket.ClockSkew {
		return doubtfulClock{Explain(err)}
	}
	if _, changed := errors.AsType[db.Overruled](err); changed { // What is left of it runs at the next tick.
		return nil
	}
	fault := Explain(err)
	if mayPass(err) {
		if schedule.FailingSince.IsZero() || p.store.Now().Sub(schedule.FailingSince) < schedulePatience {
			return errors.Join(err, p.store.DelaySchedule(ctx, schedule.ID, fault))
		}
		fault = model.Say("It was tried for a day. %v", fault)
	}
	p.config.Log.Error("a scheduled publish failed", "error", err)
	return p.store.FailSchedule(ctx, schedule.ID, fault)
}

// publishSchedule looks again under the lock: the schedule may have been cancelled, or run by another server.
func (p *Publisher) publishSchedule(ctx context.Context, t *turn, id int64) error {
	schedules, err := p.store.Schedules(ctx)
	i := slices.IndexFunc(schedules, func(s model.Schedule) bool { return s.ID == id && s.State == model.Waiting })
	if err != nil || i < 0 {
		return err
	}
	schedule := schedules[i]
	request := Request{Actor: schedule.Author, Approve: Exactly(schedule.Changes), Note: schedule.Note, schedule: id}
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
