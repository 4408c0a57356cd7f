package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) saveProfile(r *request) error {
	name, language := r.profile()
	if err := a.Store.SetProfile(r.Context(), r.actor(), cmp.Or(name, r.User.Name), language); err != nil {
		return err
	}
	r.User.Language = language
	r.markBrowser(r.User, cmp.Or(r.client().Mark, rand.Text()))
	return r.done(model.Say("Your profile is saved."), "/account")
}

// profile reads the name and the language that users choose for themselves.
func (r *request) profile() (string, model.Lang) {
	const maxNameRunes = 100
	name, language := []rune((&model.Field{}).Tidy(r.PostForm.Get("name"))), model.Lang(r.PostForm.Get("language"))
	if !slices.Contains(model.Languages(), language) {
		language = r.locale().Lang
	}
	return string(name[:min(len(name), maxNameRunes)]), language
}

func (a *App) chooseWritingMode(r *request) error {
	writesMarkdown := r.PostForm.Get("mode") == admin.MarkdownMode
	if err := a.Store.SetWritesMarkdown(r.Context(), r.User.ID, writesMarkdown); err != nil {
		return err
	}
	if r.wantsJSON() {
		return r.json(http.StatusOK, struct{}{})
	}
	return r.done(model.Say("Your profile is saved."), "/account")
}

// chooseMail leaves alone the topics that the user's role does not show.
func (a *App) chooseMail(r *request) error {
	shown := r.User.Role.MailTopics()
	isShown := func(topic model.MailTopic) bool { return slices.Contains(shown, topic) }
	muted := slices.DeleteFunc(slices.Clone(r.User.Muted), isShown)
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
