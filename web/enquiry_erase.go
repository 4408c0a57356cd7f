package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// showErase asks about the enquiries as they are now, whatever the last screen showed.
func (a *App) showErase(r *request) error {
	selected := r.selectedEnquiries()
	filter := db.EnquiryFilter{State: model.EnquirySpam}
	if r.Form.Get("state") != string(model.EnquirySpam) {
		filter = db.EnquiryFilter{Keep: func(e model.Enquiry) bool {
			return slices.ContainsFunc(selected, func(seen db.SeenEnquiry) bool { return seen.ID == e.ID })
		}}
	}
	enquiries, err := a.Store.Enquiries(r.Context(), filter)
	if err != nil {
		return err
	}
	if len(enquiries) == 0 {
		return r.done(model.Say("There is nothing left to erase."), admin.EnquiriesURL)
	}
	return r.render(admin.ConfirmErase(enquiries, r.backToEnquiries()))
}

func (a *App) eraseEnquiries(r *request) error {
	selected, back := r.selectedEnquiries(), r.backToEnquiries()
	if err := a.Store.EraseEnquiries(r.Context(), r.actor(), selected); err != nil {
		if len(selected) == 1 {
			back = admin.EnquiryURL(selected[0].ID)
		}
		return r.showAfresh(err, back)
	}
	return r.done(model.Say("%d enquiries are erased.", len(selected)), back)
}
