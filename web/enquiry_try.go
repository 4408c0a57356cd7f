package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) sendTestEnquiry(r *request) error {
	if a.Collector == nil {
		return sayNoInbox()
	}
	id, err := a.Collector.SendTest(r.Context(), r.User)
	if err != nil {
		return err
	}
	return r.done(model.Say("The test enquiry went through the public site and arrived. Here it is."), admin.EnquiryURL(id))
}
