package assistant

import (
	"encoding/json"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

var readTool = tool{
	name: "read_item", title: "Read an item",
	description: "Gives one item's draft: its version, its filled fields, its problems, and what reviewers have said of it. Empty fields are left out; describe_kind lists them all.",
}

type keyInput struct {
	Key string `json:"key" jsonschema:"The item's key from find_items, such as service.web-pentest or company."`
}

type comment struct {
	By string `json:"by"`
	// Outside is set on one from the reader of a shared link, who typed their own name.
	Outside bool      `json:"fromOutsideTheCompany,omitzero"`
	Field   string    `json:"field,omitempty"`
	Passage string    `json:"passage,omitempty"`
	Text    string    `json:"text"`
	Replies []comment `json:"replies,omitempty"`
}

func commentsOf(threads []model.Comment) []comment {
	var comments []comment
	for _, each := range threads {
		comments = append(comments, comment{
			By:      each.Author,
			Outside: each.Share != 0,
			Field:   each.Path,
			Passage: each.Passage,
			Text:    each.Text,
			Replies: commentsOf(each.Replies),
		})
	}
	return comments
}

type verdict struct {
	By          string `json:"by"`
	Verdict     string `json:"verdict"`
	Note        string `json:"note,omitempty"`
	EditedSince bool   `json:"editedSince"`
}

func (c *call) verdictsOn(id model.ItemID) []verdict {
	var verdicts []verdict
	for _, each := range c.state.Verdicts[id] {
		said := verdict{By: each.Author, Verdict: "asks for changes", Note: each.Note, EditedSince: each.VoidedBy != 0}
		if each.Approves {
			said.Verdict = "approves"
		}
		verdicts = append(verdicts, said)
	}
	return verdicts
}

func (c *call) read(in keyInput) (any, error) {
	it, err := c.item(in.Key)
	if err != nil {
		return nil, err
	}
	fields, fieldsErr := transfer.ExportItem(c.state.Drafts, it)
	threads, commentsErr := c.Store.Comments(c.ctx, it.ID)
	requests, requestsErr := c.Store.ReviewRequests(c.ctx, it.ID)
	var awaited []string
	for _, request := range requests {
		if !request.Answered {
			awaited = append(awaited, request.Reviewer)
		}
	}
	return struct {
		summary
		Version  model.RevisionID `json:"version"`
		Fields   json.RawMessage  `json:"fields"`
		Problems []problem        `json:"problems"`
		Awaited  []string         `json:"waitingForReviewBy,omitempty"`
		Verdicts []verdict        `json:"reviews,omitempty"`
		Comments []comment        `json:"openComments,omitempty"`
	}{
		summary:  c.summarise(it),
		Version:  c.state.Head(it.ID),
		Fields:   fields,
		Problems: c.problemsOf(it.ID),
		Awaited:  awaited,
		Verdicts: c.verdictsOn(it.ID),
		Comments: commentsOf(threads.Open()),
	}, errors.Join(fieldsErr, commentsErr, requestsErr)
}
