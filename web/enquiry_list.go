package web

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/views/admin"
)

var enquiryNumber = regexp.MustCompile(`^#\d+$`)

// enquiryFilter picks one folder, or searches them all. With neither, it picks the folder that is given.
func (a *App) enquiryFilter(r *request, otherwise model.EnquiryState) (db.EnquiryFilter, error) {
	typed := strings.TrimSpace(r.Form.Get("q"))
	words := search.Parse(typed)
	switch folder := r.Form.Get("state"); {
	case enquiryNumber.MatchString(typed):
		return db.EnquiryFilter{Keep: func(e model.Enquiry) bool { return model.EnquiryNumber(e.ID) == typed }}, nil
	case len(words) > 0:
	case folder == admin.LateEnquiries:
		state, err := a.Store.State(r.Context())
		if err != nil {
			return db.EnquiryFilter{}, err
		}
		now, zone := a.Store.Now(), state.Zone()
		return db.EnquiryFilter{Keep: func(e model.Enquiry) bool { return e.Late(now, zone) }}, nil
	case folder == admin.AllEnquiries:
		return db.EnquiryFilter{}, nil
	case slices.Contains(model.EnquiryStates(), model.EnquiryState(folder)):
		return db.EnquiryFilter{State: model.EnquiryState(folder)}, nil
	default:
		return db.EnquiryFilter{State: otherwise}, nil
	}
	ctx, err := r.viewContext()
	return db.EnquiryFilter{Keep: func(e model.Enquiry) bool { return words.In(admin.EnquiryWords(ctx, e)) }}, err
}

func (a *App) showEnquiries(r *request) error {
	filter, err := a.enquiryFilter(r, model.EnquiryNew)
	if err != nil {
		return err
	}
	filter.Offset, filter.Limit = r.window()
	enquiries, listErr := a.Store.Enquiries(r.Context(), filter)
	counts, countsErr := a.Store.EnquiryCounts(r.Context())
	if err := errors.Join(listErr, countsErr); err != nil {
		return err
	}
	screen := admin.EnquiriesScreen{Folder: filter.State, Counts: counts, Now: a.Store.Now(), Alerts: a.inboxAlerts(r)}
	screen.Late, err = a.lateEnquiries(r)
	if err != nil {
		return err
	}
	screen.Enquiries, screen.Pager = paged(r, enquiries)
	return r.render(admin.Enquiries(screen))
}

// lateEnquiries is zero for someone who may not read them.
func (a *App) lateEnquiries(r *request) (int, error) {
	state, err := a.Store.State(r.Context())
	if err != nil || r.actor().MayReadEnquiries() != nil {
		return 0, err
	}
	return a.Store.LateEnquiries(r.Context(), state.Zone())
}
