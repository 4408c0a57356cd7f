package web

import (
	"errors"
	"net/http"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/views/admin"
)

// showHosting also tests the connection when its form is posted.
func (a *App) showHosting(r *request) error {
	hosting, hostingErr := a.Publisher.Hosting(r.Context())
	live, liveErr := a.Store.LiveRelease(r.Context())
	if err := errors.Join(hostingErr, liveErr); err != nil {
		return err
	}
	pending, err := a.Publisher.HostingChanges(r.Context(), live)
	if err != nil {
		return err
	}
	screen := admin.HostingScreen{Bucket: hosting.Bucket.String(), BaseURL: hosting.BaseURL, Purges: hosting.Purges, Live: live, Pending: pending}
	if hosting.Mirror != nil {
		screen.Mirror = hosting.Mirror.String()
	}
	if r.Method == http.MethodPost {
		probe := hosting.Probe(r.Context())
		screen.Test, screen.Conditional = testSteps(probe), probe.Conditional
	}
	return r.render(admin.Hosting(screen))
}

func testSteps(probe bucket.ProbeResult) []admin.TestStep {
	names := map[bucket.Step]model.Message{
		bucket.StepWrite: model.Say("Write a scratch key"), bucket.StepRead: model.Say("Read it back"), bucket.StepList: model.Say("Find it in a listing"),
		bucket.StepConditional: model.Say("Try a conditional write"), bucket.StepDelete: model.Say("Delete it"),
	}
	steps := make([]admin.TestStep, len(probe.Steps))
	for i, step := range probe.Steps {
		if steps[i].Name = names[step.Name]; step.Err != nil {
			steps[i].Fault = publish.Explain(step.Err)
		}
	}
	return steps
}
