package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) testConnection(r *request) error {
	hosting, err := a.Publisher.Hosting(r.Context())
	if err != nil {
		return err
	}
	return a.showHostingWith(r, hosting.Probe(r.Context()))
}

func testSteps(probe bucket.ProbeResult) []admin.TestStep {
	names := map[bucket.Step]model.Message{
		bucket.StepWrite:       model.Say("Write a scratch key"),
		bucket.StepRead:        model.Say("Read it back"),
		bucket.StepList:        model.Say("Find it in a listing"),
		bucket.StepConditional: model.Say("Try a conditional write"),
		bucket.StepDelete:      model.Say("Delete it"),
	}
	steps := make([]admin.TestStep, len(probe.Steps))
	for i, step := range probe.Steps {
		steps[i].Name = names[step.Name]
		if step.Err != nil {
			steps[i].Fault = publish.Explain(step.Err)
		}
	}
	return steps
}
