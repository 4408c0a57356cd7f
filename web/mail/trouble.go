package mail

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// passingTrouble is how long something may fail before anyone is told. Most faults of a store end sooner.
const passingTrouble = 5 * time.Minute

// oldNews is well within the year for which an announcement is remembered.
const oldNews = 30 * 24 * time.Hour

// announceTroubles tells of a schedule once when it is late and once when it is given up,
// and of anything else once a day.
func (m *Mailer) announceTroubles(ctx context.Context) error {
	now := m.Store.Now()
	today := now.UTC().Format(time.DateOnly)
	schedules, err := m.Store.Schedules(ctx)
	faults := []error{err}
	announce := func(topic model.MailTopic, key string) { faults = append(faults, m.Store.Announce(ctx, topic, key)) }
	for _, schedule := range schedules {
		// One that has only waited for the server to start is published within moments.
		keepsFailing := schedule.Late() && now.Sub(schedule.FailingSince) > passingTrouble
		isOverdue := schedule.State == model.Paused || keepsFailing
		hasNotGoneOut := schedule.State == model.Failed || isOverdue && now.After(schedule.RunAt)
		if hasNotGoneOut && now.Sub(schedule.RunAt) < oldNews {
			announce(model.MailSchedule, fmt.Sprint(schedule.ID, " ", schedule.State))
		}
	}
	lasts := func(r model.Retry) bool { return r.Failing() && time.Since(r.Since) > passingTrouble }
	if m.Backups != nil {
		if state := m.Backups.State(); state.Local.Failing() || lasts(state.Offsite) {
			announce(model.MailBackup, today)
		}
	}
	if m.Collector != nil {
		if state := m.Collector.State(); lasts(state.Retry) || lasts(state.Reach) {
			announce(model.MailInbox, today)
		}
	}
	return errors.Join(faults...)
}
