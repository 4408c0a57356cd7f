package web

import "github.com/imprint-cms/imprint/db/model"

func (a *App) sendTestMail(r *request) error {
	if a.Mailer == nil {
		return model.Say("This server sends no mail. Start it with --smtp-host and --smtp-from.")
	}
	if err := a.Mailer.SendTest(r.Context(), r.User); err != nil {
		return err
	}
	return r.done(model.Say("The mail server has taken a test for %s. Look in that mailbox, and in its spam.", r.User.Email), "/hosting")
}
