package publish

import "github.com/imprint-cms/imprint/db/model"

// Stage is a step of a long operation.
type Stage int

// The stages. An operation passes through some of them, in this order.
const (
	Waiting Stage = iota
	Verifying
	Rendering
	Uploading
	Switching
	Delivering
	Deleting
)

// Label says what is happening.
func (s Stage) Label() model.Message {
	return [...]model.Message{
		model.Say("Getting ready"),
		model.Say("Verifying files"),
		model.Say("Building the site"),
		model.Say("Uploading files"),
		model.Say("Switching the live site"),
		model.Say("Updating the plain copy and the CDN"),
		model.Say("Deleting old files"),
	}[s]
}

// Progress is how far an operation has come. Total is zero in a stage that counts nothing.
type Progress struct {
	Stage       Stage
	Done, Total int
}

// Reporter is told of progress, from several goroutines. It may be nil.
type Reporter func(Progress)

func (r Reporter) stage(stage Stage) { r.counter(stage, 0) }

func (r Reporter) counter(stage Stage, total int) func(done int) {
	if r == nil {
		return func(int) {}
	}
	r(Progress{Stage: stage, Total: total})
	return func(done int) { r(Progress{stage, done, total}) }
}
