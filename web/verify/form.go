package verify

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
)

const formPath = "/enquiry"

// hasForm looks for one that posts to the edge. The contact page is among the first that the index lists.
func (r *run) hasForm(ctx context.Context) bool {
	const builtInPages = 6
	return slices.ContainsFunc(r.pages[:min(len(r.pages), builtInPages)], func(page pageEntry) bool {
		_, body, err := r.getListed(ctx, page.URL, "text/html") // The check of pages reports a failure.
		return err == nil && slices.Contains(slices.Collect(attributes(body, "action")), formPath)
	})
}

// form sends the contact form empty, which an edge refuses without storing or counting it.
func (r *run) form(ctx context.Context, c *Check) {
	if r.sent >= r.budget {
		c.record(errBudget)
		return
	}
	r.sent++
	got, err := r.send(ctx, http.MethodPost, formPath)
	if err != nil {
		c.record(err)
		return
	}
	switch inbox := got.header.Get("Imprint-Inbox"); {
	case inbox == "yes" && got.status == http.StatusUnprocessableEntity:
	case inbox == "yes":
		err = fmt.Errorf("an empty form at %s answers %d, not 422: have the CDN pass Origin and Content-Type on, and wait a minute for caches", formPath, got.status)
	case inbox == "no":
		err = errors.New("the edge has no inbox, so it refuses every enquiry: start it with --inbox, or give the Worker its INBOX binding")
	case got.header.Get("Imprint-Release") != "":
		err = errors.New("the edge or Worker is from an earlier Imprint, and cannot take the form: upgrade the edge and start it with --inbox, or run `imprint worker` again and deploy it")
	default:
		err = fmt.Errorf("no edge answers the form at %s (status %d): plain hosting cannot take it, and a CDN must pass a POST there on", formPath, got.status)
	}
	c.record(err)
}
