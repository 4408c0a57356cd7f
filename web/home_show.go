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
		Groups: []string{"content", "review", "import", "release"}, Limit: 8, Without: []model.Action{model.ItemImported, model.ItemUnimported},
	})
	alerts, alertsErr := a.alerts(r, live, schedules)
	pruning, pruningErr := a.Publisher.DailyPrune(r.Context())
	toDos, toDosErr := a.Store.ToDos(r.Context())
	moved, movedErr := a.Store.LatestMove(r.Context())
	if err := errors.Join(toDosErr, movedErr, draftErr, liveErr, schedulesErr, activityErr, alertsErr, pruningErr); err != nil {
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
		alerts = append(alerts, admin.Alert{Text: model.Say("%d enquiries are past the promised time for a reply.", late), Href: admin.LateEnquiriesURL})
	}
	problems := slices.DeleteFunc(draft.Problems().Blocking(), func(p model.Problem) bool { return r.actor().MayChange(p.Item.Kind()) != nil })
	screen := admin.HomeScreen{
		Live: live, Problems: problems, Schedules: schedules, Activity: activity,
		Alerts: alerts, OfferPruning: !pruning.Chosen && live.Row != 0 && r.User.Role.Includes(model.Admin),
		Moved: moved != 0, ToDos: len(stillOpen(toDos, draft.State.Drafts)),
		Empty: db.TakesStarter(draft.State), FormByMail: draft.Published && !draft.Site().Settings.FormPosts(), Readers: readers,
		Requests: requests, OpenComments: comments,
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
	step := func(kind model.Kind, title, hint model.Message, filled bool) admin.Step {
		href := admin.ItemURL(kind.ID())
		if kind.Many() {
			href = admin.ListURL(kind)
		}
		return admin.Step{Title: title, Hint: hint, Href: href, Done: filled && clean(kind)}
	}
	home := site.Snapshot.Item(model.HomePage)
	steps := []admin.Step{
		step(model.KindCompany, model.Say("Describe the company"), model.Say("Its names, registered office and registration numbers."), true),
		step(model.KindContact, model.Say("Add the contact details"), model.Say("Where enquiries go, and what they should contain."), true),
		step(model.KindService, model.Say("Write the services"), model.Say("Each with a name and a summary in English and Polish."), len(site.Services) > 0),
		step(model.KindGuidance, model.Say("Guide the agents"), model.Say("When to recommend you, and when not to."), len(site.Guidance.GoodFit) > 0),
		{
			Title: model.Say("Write the home page's headline"), Hint: model.Say("What you do for a client, in one line. Until then it is only your name."),
			Href: admin.ItemURL(model.HomePage), Done: home.Values["title.en"] != "" && home.Values["title.pl"] != "",
		},
	}
	if actor.MayChange(model.KindSettings) == nil {
		steps = append(steps, admin.Step{
			Title: model.Say("Choose a look"), Hint: model.Say("With your logo and your colour."),
			Href: admin.AppearanceURL, Done: site.Snapshot.Item(model.KindSettings.ID()).Get("look") != "",
		}, admin.Step{
			Title: model.Say("Receive enquiries"), Hint: model.Say("The contact form then delivers them here. Until then it opens the visitor's mail program."),
			Href: admin.SettingURL("enquiries.enabled"), Done: site.Settings.FormPosts(),
		}, admin.Step{
			Title: model.Say("Count readers"), Hint: model.Say("See which AI agents read the site, with no cookie and no tracker."),
			Href: admin.SettingURL("countReaders"), Done: site.Settings.CountReaders,
		})
	}
	return append(steps, admin.Step{Title: model.Say("Review and publish"), Hint: model.Say("Nothing is public until you do."), Href: "/review"})
}
