package web

import (
	"context"
	"regexp"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/readership"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/inbox"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showReaders(r *request) error {
	ctx, now := r.Context(), a.Store.Now()
	screen := admin.ReadersScreen{
		Period: readership.PeriodOf(r.Form.Get("period")), Agent: r.Form.Get("agent"), Address: r.Form.Get("address"),
		Alerts: a.inboxAlerts(r),
	}
	var paths []string
	if screen.Address != "" {
		paths = readership.FormsOf(screen.Address)
	}
	byDay, err := a.Store.ReadsByDay(ctx, screen.Period.From(now), paths)
	if err != nil {
		return err
	}
	screen.Readers = readership.ReadersOf(byDay, screen.Period, now, screen.Agent)
	if screen.Address == "" {
		err = a.rankAddresses(ctx, &screen, screen.Period.From(now))
	}
	if err != nil {
		return err
	}
	return r.render(admin.Readers(screen))
}

// rankAddresses fills the screen's lists side by side, since each reads all the period's counts.
func (a *App) rankAddresses(ctx context.Context, screen *admin.ReadersScreen, from string) error {
	draft, err := a.Publisher.Draft(ctx)
	if err != nil {
		return err
	}
	var lists errgroup.Group
	lists.Go(func() error {
		byPath, err := a.Store.ReadsByPath(ctx, from, screen.AgentNames())
		if draft.Published {
			screen.Reading = readership.ReadingOf(byPath, draft.Site().Next(draft.State.Live))
		}
		return err
	})
	lists.Go(func() error {
		landings, err := a.Store.SentVisits(ctx, from)
		for _, landing := range landings {
			screen.Landings = append(screen.Landings, readership.Rank{Name: landing.Path, Count: landing.Count})
		}
		return err
	})
	lists.Go(func() error {
		missing, err := a.Store.MissingPaths(ctx, from)
		screen.Missing = stillMissing(missing, draft)
		return err
	})
	return lists.Wait()
}

// probe matches what scanners ask every site for, and no visitor does.
var probe = regexp.MustCompile(`(?i)/\.(env|git|aws|svn|ds_store)|wp-(login|admin|includes|config)|xmlrpc\.php|/cgi-bin/|phpmyadmin|phpinfo|/vendor/phpunit`)

func stillMissing(missing []inbox.Count, draft *publish.Draft) []admin.MissingAddress {
	var rows []admin.MissingAddress
	for _, each := range missing {
		if len(rows) == admin.LongestRanking {
			break
		}
		if draft.Answers(each.Path) || probe.MatchString(each.Path) || each.Path == release.EnquiryPath {
			continue
		}
		_, unfit := redirectFrom(each.Path, "/", draft)
		rows = append(rows, admin.MissingAddress{
			Path: each.Path, Count: each.Count, OnlyPrograms: each.Reader == inbox.Other,
			CanRedirect: unfit == nil,
		})
	}
	return rows
}

// readersHeadline is nil while readers are not counted.
func (a *App) readersHeadline(r *request, state *model.State) (*readership.Readers, error) {
	if !model.CountsReaders(state.Live.Item(model.KindSettings.ID())) {
		return nil, nil
	}
	now := a.Store.Now()
	byDay, err := a.Store.ReadsByDay(r.Context(), readership.Month.From(now), nil)
	return new(readership.ReadersOf(byDay, readership.Month, now, "")), err
}
