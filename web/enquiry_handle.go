package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// selectedEnquiries reads each as ID-VERSION. One field may hold many.
func (r *request) selectedEnquiries() []db.SeenEnquiry {
	var selected []db.SeenEnquiry
	for value := range strings.FieldsSeq(strings.Join(r.Form[admin.SelectedField], " ")) {
		var seen db.SeenEnquiry
		if _, err := fmt.Sscanf(value, "%d-%d", &seen.ID, &seen.Version); err == nil {
			selected = append(selected, seen)
		}
	}
	return selected
}

func (r *request) backToEnquiries() string {
	return localURL(cmp.Or(r.Form.Get(admin.BackField), admin.EnquiriesURL))
}

// showAfresh answers a refusal with the screen that the form was on, as it is now.
func (r *request) showAfresh(err error, target string) error {
	if !r.fromBrowser() || !is[model.Message](err) {
		return err
	}
	if errors.Is(err, db.ErrNotFound) {
		target = admin.EnquiriesURL
	}
	return r.notDone(model.MessageOf(err), target)
}

func (a *App) handleEnquiries(r *request) error {
	selected, back, state := r.selectedEnquiries(), r.backToEnquiries(), model.EnquiryState(r.PostForm.Get("do"))
	switch {
	case len(selected) == 0:
		return r.showAfresh(model.Say("Tick at least one enquiry first."), back)
	case state == admin.EraseEnquiries:
		query := url.Values{admin.SelectedField: r.Form[admin.SelectedField], admin.BackField: {back}}
		return r.redirect(admin.EraseEnquiriesURL + "?" + query.Encode())
	case !slices.Contains(model.EnquiryStates(), state):
		return r.showAfresh(model.Say("Choose what to do with the ticked enquiries."), back)
	}
	owner := cmp.Or(r.id("owner"), r.User.ID)
	if err := a.Store.HandleEnquiries(r.Context(), r.actor(), selected, state, owner); err != nil {
		return r.showAfresh(err, back)
	}
	return r.done(model.Say("%d enquiries are now under “%v”.", len(selected), state.Folder()), back)
}
