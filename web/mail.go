package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) mailCard() admin.Mail {
	if a.Mailer == nil {
		return admin.Mail{}
	}
	state := a.Mailer.State()
	return admin.Mail{Server: a.Mailer.Server.Address(), From: a.Mailer.Server.From, Waiting: state.Waiting, Retry: state.Retry, Dropped: state.Dropped}
}

func (a *App) mailAlerts(r *request) []admin.Alert {
	switch card := a.mailCard(); {
	case card.Retry.Failing():
		return []admin.Alert{r.serverAlert(model.Say("Mail is not going out."), card.Retry.Fault, "/hosting#mail", card.Retry.Next)}
	case !card.Dropped.IsZero() && r.User.Role.Includes(model.Admin):
		return []admin.Alert{{Text: card.Dropped, Href: "/hosting#mail"}}
	}
	return nil
}

func (a *App) sendTestMail(r *request) error {
	if a.Mailer == nil {
		return model.Say("This server sends no mail. Start it with --smtp-host and --smtp-from.")
	}
	if err := a.Mailer.SendTest(r.Context(), r.User); err != nil {
		return err
	}
	return r.done(model.Say("The mail server has taken a test for %s. Look in that mailbox, and in its spam.", r.User.Email), "/hosting")
}

// chooseMail leaves alone the topics that the user's role does not show.
func (a *App) chooseMail(r *request) error {
	shown := r.User.Role.MailTopics()
	muted := slices.DeleteFunc(slices.Clone(r.User.Muted), func(topic model.MailTopic) bool { return slices.Contains(shown, topic) })
	for _, topic := range shown {
		if !slices.Contains(r.PostForm["topic"], string(topic)) {
			muted = append(muted, topic)
		}
	}
	if err := a.Store.SetMuted(r.Context(), r.User.ID, muted); err != nil {
		return err
	}
	return r.done(model.Say("Your choice of mail is saved."), "/account")
}
