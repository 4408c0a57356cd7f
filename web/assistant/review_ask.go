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
	Reviewer string `json:"reviewer,omitempty" jsonschema:"Their name or e-mail address. One that is unknown asks nobody, and lists who there is. If left out, the person in whose name you work."`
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
	users = slices.DeleteFunc(users, func(user model.User) bool { return !answersTo(user, wanted) })
	if len(users) != 1 {
		everyone := strings.Join(append(colleagues, c.actor.Name+" (in whose name you work)"), "; ")
		return nil, advise("Nobody was asked: %q does not name exactly one person here. Use the address of one of: %s.", wanted, everyone)
	}
	reviewer := users[0]
	if err := c.Store.AskForReview(c.ctx, c.actor, it.ID, reviewer.ID, in.Note); err != nil {
		return nil, err
	}
	answer := struct {
		Asked      string   `json:"asked"`
		With       []string `json:"togetherWith,omitempty"`
		URL        string   `json:"reviewURL"`
		Colleagues []string `json:"otherColleagues,omitempty"`
		Notes      []string `json:"notes,omitempty"`
	}{Asked: reviewer.Email, URL: c.AdminURL + admin.ItemReviewURL(it.ID)}
	for _, id := range c.state.Attached(it.ID) {
		answer.With = append(answer.With, c.keys[id])
	}
	if reviewer.ID == c.actor.UserID {
		answer.Colleagues = colleagues
	}
	if reviewer.ID == c.actor.UserID && c.state.ApprovalRequired {
		answer.Notes = append(answer.Notes, "This site requires a second person's approval, and your work counts as this person's own. A colleague must be asked too.")
	}
	if blocking := c.draft.ProblemsOf(it.ID).Blocking(); len(blocking) > 0 {
		answer.Notes = append(answer.Notes, fmt.Sprintf("It still has problems (%d) that would stop a publish. Call list_problems, and fix them before it is reviewed.", len(blocking)))
	}
	return answer, nil
}

func answersTo(user model.User, name string) bool {
	names := append(strings.Fields(user.Name), user.Name, user.Email)
	return slices.ContainsFunc(names, func(own string) bool { return strings.EqualFold(own, name) })
}
