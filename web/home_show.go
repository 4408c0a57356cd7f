package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showHome(r *request) error {
	draft, draftErr := a.Publisher.Draft(r.Context())
	live, liveErr := a.Store.LiveRelease(r.Context())
	schedules, schedulesErr := a.Store.Schedules(r.Context())
	activity, activityErr := a.Store.Events(r.Context(), db.EventFilter{
		Groups:  []string{"content", "review", "import", "release"},
		Limit:   8,
		Without: []model.Action{model.ItemImported, model.ItemUnimported},
	})
	alerts, alertsErr := a.alerts(r, live, schedules)
	pruning, pruningErr := a.Publisher.DailyPrune(r.Context())
	toDos, toDosErr := a.Store.ToDos(r.Context())
	moved, movedErr := a.Store.LatestMove(r.Context())
	err := errors.Join(toDosErr, movedErr, draftErr, liveErr, schedulesErr, activityErr, alertsErr, pruningErr)
	if err != nil {
		return err
	}
	readers, readersErr := a.readersHeadline(r, draft.State)
	late, lateErr := a.lateEnquiries(r)
	requests, requestsErr := a.Store.ReviewRequests(r.Context(), "")
	comments, commentsErr := a.Store.OpenComments(r.Context())
	if err := errors.Join(readersErr, lateErr, requestsErr, commentsErr); err != nil {
		return err
	}
	if late > 0 {
		text := model.Say("%d enquiries are past the promised time for a reply.", late)
		alerts = append(alerts, admin.Alert{Text: text, Href: admin.LateEnquiriesURL})
	}
	isLocked := func(p model.Problem) bool { return r.actor().MayChange(p.Item.Kind()) != nil }
	problems := slices.DeleteFunc(draft.Problems().Blocking(), isLocked)
	screen := admin.HomeScreen{
		Live:         live,
		Problems:     problems,
		Schedules:    schedules,
		Activity:     activity,
		Alerts:       alerts,
		OfferPruning: !pruning.Chosen && live.Row != 0 && r.User.Role.Includes(model.Admin),
		Moved:        moved != 0,
		ToDos:        len(stillOpen(toDos, draft.State.Drafts)),
		Empty:        db.TakesStarter(draft.State),
		FormByMail:   draft.Published && !draft.Site().Settings.FormPosts(),
		Readers:      readers,
		Requests:     requests,
		OpenComments: comments,
	}
	for _, progress := range a.translationProgress(draft.State.Drafts) {
		screen.Missing += progress.Missing
		screen.Stale += progress.Stale
	}
	if !draft.Published {
		screen.Checklist = checklist(draft, screen.Problems, r.actor())
	}
	return r.render(admin.Home(screen))
}

func checklist(draft *publish.Draft, problems model.Problems, actor model.Actor) []admin.Step {
	site := draft.Site()
	clean := func(kind model.Kind) bool {
		return !slices.ContainsFunc(problems, func(p model.Problem) bool { return p.Item.Kind() == kind })
	}
	home := site.Snapshot.Item(model.HomePage)
	steps := []admin.Step{{
		Title: model.Say("Describe the company"),
		Hint:  model.Say("Its names, registered office and registration numbers."),
		Href:  admin.ItemURL(model.KindCompany.ID()),
		Done:  clean(model.KindCompany),
	}, {
		Title: model.Say("Add the contact details"),
		Hint:  model.Say("Where enquiries go, and what they should contain."),
		Href:  admin.ItemURL(model.KindContact.ID()),
		Done:  clean(model.KindContact),
	}, {
		Title: model.Say("Write the services"),
		Hint:  model.Say("Each with a name and a summary in English and Polish."),
		Href:  admin.ListURL(model.KindService),
		Done:  len(site.Services) > 0 && clean(model.KindService),
	}, {
		Title: model.Say("Guide the agents"),
		Hint:  model.Say("When to recommend you, and when not to."),
		Href:  admin.ItemURL(model.KindGuidance.ID()),
		Done:  len(site.Guidance.GoodFit) > 0 && clean(model.KindGuidance),
	}, {
		Title: model.Say("Write the home page's headline"),
		Hint:  model.Say("What you do for a client, in one line. Until then it is only your name."),
		Href:  admin.ItemURL(model.HomePage),
		Done:  home.Values["title.en"] != "" && home.Values["title.pl"] != "",
	}}
	if actor.MayChange(model.KindSettings) == nil {
		steps = append(steps, settingsSteps(site)...)
	}
	const required = 2
	for i := range steps[required:] {
		steps[required+i].Optional = true
	}
	return append(steps, admin.Step{
		Title: model.Say("Review and publish"),
		Hint:  model.Say("Nothing is public until you do."),
		Href:  "/review",
	})
}

func settingsSteps(site *model.Site) []admin.Step {
	return []admin.Step{{
		Title: model.Say("Choose a look"),
		Hint:  model.Say("With your logo and your colour."),
		Href:  admin.AppearanceURL,
		Done:  site.Snapshot.Item(model.KindSettings.ID()).Get("look") != "",
	}, {
		Title: model.Say("Receive enquiries"),
		Hint:  model.Say("The contact form then delivers them here. Until then it opens the visitor's mail program."),
		Href:  admin.SettingURL("enquiries.enabled"),
		Done:  site.Settings.FormPosts(),
	}, {
		Title: model.Say("Count readers"),
		Hint:  model.Say("See which AI agents read the site, with no cookie and no tracker."),
		Href:  admin.SettingURL("countReaders"),
		Done:  site.Settings.CountReaders,
	}}
}
