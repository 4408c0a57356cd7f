package main

import (
	"context"
	"fmt"
	"time"

	"github.com/imprint-cms/imprint/web/verify"
)

type verifyCommand struct {
	URL string `arg:"" help:"The site's base URL."`
}

func (verifyCommand) Help() string {
	return example("It needs no database, stays on that origin and uses at most half of the site's hourly fair-use ceiling. "+
		"It sends its own name, so it cannot see a CDN's block on other agents' names.",
		"imprint verify https://www.example.com")
}

func (c verifyCommand) Run(p *process) error {
	report, err := verify.Site(p.ctx, c.URL, verify.Options{
		Version: version(),
		Wait: func(ctx context.Context, pause time.Duration) error {
			p.warnf("The site asks for a pause of %v.\n", pause)
			return verify.Sleep(ctx, pause)
		},
	})
	if len(report.Checks) > 0 {
		if err := printVerification(p, report); err != nil {
			return err
		}
	}
	switch failed := len(report.Failed()); {
	case err != nil:
		return err
	case failed > 0:
		return fmt.Errorf("%d of %d checks failed", failed, len(report.Checks))
	}
	p.printf("No check failed (%s).\n", count(report.Requests, "request"))
	return nil
}

func printVerification(p *process, report verify.Report) error {
	rows := [][]string{{"RESULT", "CHECK", "LOOKED AT"}}
	for _, check := range report.Checks {
		result, seen := "pass", check.Passed+len(check.Failures)
		if len(check.Failures) > 0 {
			result = "FAIL"
		} else if seen == 0 {
			result = "skip"
		}
		extent := fmt.Sprint(seen)
		if check.Skipped > 0 {
			extent += fmt.Sprintf(" of %d", seen+check.Skipped)
		}
		rows = append(rows, []string{result, check.Name, extent})
	}
	if err := p.printTable(rows); err != nil {
		return err
	}
	for _, check := range report.Failed() {
		p.printf("\n%s:\n", check.Name)
		for i, failure := range check.Failures {
			check.Failures[i] = printable(failure)
		}
		p.printList(check.Failures, false)
	}
	p.printf("\n")
	if report.Sampled() {
		p.printf("Only a sample was checked, to stay under the fair-use ceiling of %d requests an hour.\n", report.Ceiling)
	}
	return nil
}
