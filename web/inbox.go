package web

import (
	"context"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func sayNoInbox() model.Message {
	return model.Say("This server has no inbox. Start it with --inbox.")
}

// inboxAlerts say that enquiries or counts are not arriving.
func (a *App) inboxAlerts(r *request) []admin.Alert {
	if a.Collector == nil {
		return nil
	}
	var alerts []admin.Alert
	state := a.Collector.State()
	if state.Reach.Failing() {
		alerts = append(alerts, r.serverAlert(model.Say("The site may be taking no enquiries and counting no readers."), state.Reach.Fault, "/hosting#inbox", time.Time{}))
	}
	if state.Retry.Failing() {
		alerts = append(alerts, r.serverAlert(model.Say("New enquiries cannot be collected."), state.Retry.Fault, "/hosting#inbox", state.Retry.Next))
	}
	if state.SetAside > 0 {
		alerts = append(alerts, r.serverAlert(model.Say("%d objects in the inbox could not be read.", state.SetAside), admin.SaySetAside(), "/hosting#inbox", time.Time{}))
	}
	return alerts
}

// inboxCard asks the public address afresh, since this is where one looks after upgrading an edge.
func (a *App) inboxCard(r *request) (admin.Inbox, error) {
	if a.Collector == nil {
		return admin.Inbox{}, nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
	defer cancel()
	err := a.Collector.CheckReach(ctx)
	state := a.Collector.State()
	return admin.Inbox{Place: a.Collector.Place.String(), Reach: state.Reach.Fault, Retry: state.Retry, SetAside: state.SetAside}, err
}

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
