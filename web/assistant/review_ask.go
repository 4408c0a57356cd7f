package assistant

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

var reviewTool = tool{
	name: "ask_for_review", title: "Ask for review", writes: true,
	description: "Asks a member of staff to review one item's unpublished change, together with the new images and files that it uses. " +
		"They find it on their Overview, see it word by word, and decide. It publishes nothing. Their answer and comments then show in read_item.",
}

type reviewInput struct {
	keyInput
	Reviewer string `json:"reviewer,omitempty" jsonschema:"Their e-mail address. If left out, the person in whose name you work. The answer lists the others."`
	Note     string `json:"note,omitempty" jsonschema:"What you changed, and what they should check."`
}

func (c *call) askForReview(in reviewInput) (any, error) {
	it, err := c.item(in.Key)
	if err != nil {
		return nil, err
	}
	users, err := c.Store.Users(c.ctx)
	if err != nil {
		return nil, err
	}
	users = slices.DeleteFunc(users, func(user model.User) bool { return user.Disabled })
	var colleagues []string
	for _, user := range users {
		if user.ID != c.actor.UserID {
			colleagues = append(colleagues, fmt.Sprintf("%s (%s, %s)", user.Email, user.Name, user.Role))
		}
	}
	wanted := cmp.Or(strings.TrimSpace(in.Reviewer), c.actor.Name)
	i := slices.IndexFunc(users, func(user model.User) bool { return strings.EqualFold(user.Email, wanted) })
	if i < 0 {
		return nil, advise("Nobody was asked: %q is not the address of anyone here. Use one of: %s.", wanted, strings.Join(append(colleagues, c.actor.Name), "; "))
	}
	if err := c.Store.AskForReview(c.ctx, c.actor, it.ID, users[i].ID, in.Note); err != nil {
		return nil, err
	}
	answer := struct {
		Asked      string   `json:"asked"`
		With       []string `json:"togetherWith,omitempty"`
		URL        string   `json:"reviewURL"`
		Colleagues []string `json:"otherColleagues,omitempty"`
		Notes      []string `json:"notes,omitempty"`
	}{Asked: users[i].Email, URL: c.AdminURL + admin.ItemReviewURL(it.ID)}
	for _, id := range c.state.Attached(it.ID) {
		answer.With = append(answer.With, c.keys[id])
	}
	if users[i].ID == c.actor.UserID {
		answer.Colleagues = colleagues
	}
	if users[i].ID == c.actor.UserID && c.state.ApprovalRequired {
		answer.Notes = append(answer.Notes, "This site requires a second person's approval, and your work counts as this person's own. A colleague must be asked too.")
	}
	if blocking := c.draft.ProblemsOf(it.ID).Blocking(); len(blocking) > 0 {
		answer.Notes = append(answer.Notes, fmt.Sprintf("It still has problems (%d) that would stop a publish. Call list_problems, and fix them before it is reviewed.", len(blocking)))
	}
	return answer, nil
}
