package web

import (
	"errors"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

// alerts lists what went wrong while nobody was looking.
func (a *App) alerts(r *request, live model.Release, schedules []model.Schedule) ([]admin.Alert, error) {
	doubt, doubtErr := a.Store.Doubt(r.Context())
	paused, pausedErr := a.Store.Option(r.Context(), db.ClockPaused)
	var alerts []admin.Alert
	if !doubt.Since.IsZero() {
		alerts = append(alerts, admin.Alert{Text: doubtMessage(doubt), Href: "/review"})
	} else if fault := a.jobs.failureSince(live); !fault.IsZero() {
		text := model.Say("The last publish did not finish: %v", fault)
		alerts = append(alerts, admin.Alert{Text: text, Href: "/review"})
	}
	if !a.Publisher.Estranged().IsZero() {
		text := model.Say("The public site does not show the release named here: its bucket was published from another database, or after this one's backup. An admin can take it over from the review.")
		alerts = append(alerts, admin.Alert{Text: text, Href: "/review"})
	}
	alerts = append(alerts, a.clockAlerts(schedules)...)
	if paused != "" {
		text := model.Say("This site was restored from a backup. Sunsets and renewals wait until someone publishes.")
		alerts = append(alerts, admin.Alert{Text: text, Href: "/review"})
	}
	return slices.Concat(alerts, a.serverAlerts(r), a.inboxAlerts(r), a.mailAlerts(r)), errors.Join(doubtErr, pausedErr)
}

// doubtMessage says where a publish stands whose outcome was unknown. One that went live needs no word.
func doubtMessage(doubt db.Doubt) model.Message {
	if doubt.Missed {
		return model.Say("The last publish, whose outcome was unknown, did not go live. Publish again.")
	}
	return model.Say("The storage has not said whether the last publish went live. Imprint is finding out; publishing again is safe.")
}

// clockAlerts are about what should have been published by itself.
func (a *App) clockAlerts(schedules []model.Schedule) []admin.Alert {
	var alerts []admin.Alert
	if slices.ContainsFunc(schedules, func(s model.Schedule) bool { return s.State == model.Failed }) {
		alerts = append(alerts, admin.Alert{Text: model.Say("A scheduled publish did not go out."), Href: "#schedules"})
	}
	if doubt := a.Publisher.ClockDoubt(); !doubt.IsZero() {
		today := a.Store.Now().UTC().Format(time.DateOnly)
		return append(alerts, admin.Alert{
			Text:   model.Say("Schedules, sunsets and pruning are waiting. %v", doubt),
			Remedy: admin.Remedy{Action: "/clock", Label: model.Say("Yes, today is %s", today), Shown: today},
		})
	}
	tryNow := admin.Remedy{Action: "/schedules/retry", Label: model.Say("Try now")}
	if i := slices.IndexFunc(schedules, model.Schedule.Late); i >= 0 {
		text := model.Say("A scheduled publish is late, and is retried for a day. %v", schedules[i].Fault)
		next := a.Publisher.Retry(publish.Schedules).Next
		alerts = append(alerts, admin.Alert{Text: text, Next: next, Remedy: tryNow})
	}
	if retry := a.Publisher.Retry(publish.Sunsets); retry.Failing() {
		text := model.Say("A sunset or a renewal is due, and could not be published: %v", retry.Fault)
		alerts = append(alerts, admin.Alert{Text: text, Next: retry.Next, Remedy: tryNow})
	}
	return alerts
}

// serverAlert is for an admin. Others are told only to find one, since the details name paths and addresses.
func (r *request) serverAlert(what, details model.Message, href string, next time.Time) admin.Alert {
	if r.User.Role.Includes(model.Admin) {
		return admin.Alert{Text: model.Sentences(what, details), Href: href, Next: next}
	}
	return admin.Alert{Text: model.Sentences(what, model.Say("Tell an admin."))}
}

func (a *App) serverAlerts(r *request) []admin.Alert {
	var alerts []admin.Alert
	add := func(what, details model.Message, href string, next time.Time) {
		alerts = append(alerts, r.serverAlert(what, details, href, next))
	}
	if backups := a.Backups.State(); backups.Local.Failing() {
		add(model.Say("The last backup failed."), backups.Local.Fault, "/backups", backups.Local.Next)
	} else if backups.Offsite.Failing() {
		what := model.Say("The off-site copy of the last backup failed.")
		add(what, backups.Offsite.Fault, "/backups", backups.Offsite.Next)
	}
	if disk := a.Store.Disk(); disk.Low() {
		fix := model.Say("Only %v is free. Make room before saves, backups and publishes fail.", admin.Size(disk.Free))
		add(model.Say("The server's disk is nearly full."), fix, "/hosting", time.Time{})
	}
	if retry := a.Publisher.Retry(publish.Pruning); retry.Failing() && a.Publisher.ClockDoubt().IsZero() {
		add(model.Say("Old releases could not be pruned."), retry.Fault, "/hosting", retry.Next)
	}
	if a.Certificates != nil {
		for _, certificate := range a.Certificates.Status() {
			if certificate.Retry.Failing() {
				what := model.Say("%s needs a new HTTPS certificate.", certificate.Host)
				add(what, certificate.Retry.Fault, "/hosting", certificate.Retry.Next)
			}
		}
	}
	return alerts
}

// inboxAlerts say that enquiries or counts are not arriving.
func (a *App) inboxAlerts(r *request) []admin.Alert {
	if a.Collector == nil {
		return nil
	}
	var alerts []admin.Alert
	state := a.Collector.State()
	if state.Reach.Failing() {
		what := model.Say("The site may be taking no enquiries and counting no readers.")
		alerts = append(alerts, r.serverAlert(what, state.Reach.Fault, "/hosting#inbox", time.Time{}))
	}
	if state.Retry.Failing() {
		what := model.Say("New enquiries cannot be collected.")
		alerts = append(alerts, r.serverAlert(what, state.Retry.Fault, "/hosting#inbox", state.Retry.Next))
	}
	if state.SetAside > 0 {
		what := model.Say("%d objects in the inbox could not be read.", state.SetAside)
		alerts = append(alerts, r.serverAlert(what, admin.SaySetAside(), "/hosting#inbox", time.Time{}))
	}
	return alerts
}

func (a *App) mailAlerts(r *request) []admin.Alert {
	switch card := a.mailCard(); {
	case card.Retry.Failing():
		what := model.Say("Mail is not going out.")
		return []admin.Alert{r.serverAlert(what, card.Retry.Fault, "/hosting#mail", card.Retry.Next)}
	case !card.Dropped.IsZero() && r.User.Role.Includes(model.Admin):
		return []admin.Alert{{Text: card.Dropped, Href: "/hosting#mail"}}
	}
	return nil
}
