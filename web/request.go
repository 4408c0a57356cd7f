package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/views/admin/locale"
	"github.com/imprint-cms/imprint/web/auth"
)

// request is one request with who made it, and the means to answer it.
type request struct {
	*http.Request
	// Visitor is zero on a public route.
	auth.Visitor
	app *App
	w   http.ResponseWriter
	// status and notice are for the next screen that is rendered.
	status int
	notice admin.Notice
	// showing is set once the request has been dealt with, and only a screen is left to give.
	showing bool
	// pastTheEnd is set when the page that was asked for lies beyond its list.
	pastTheEnd bool
	// language is the reader's, where it is known although nobody is signed in.
	language model.Lang
	// deciding is the kept text that the screen is about, and upcoming the items that an import would add.
	deciding  model.KeptText
	upcoming  model.Snapshot
	ownFormID string
	// forProgram is set if the request has a token. It is then answered in JSON, in English.
	forProgram bool
	// screenURL is the screen that a form was on, where that sends no referrer.
	screenURL *url.URL
}

func (a *App) newRequest(w http.ResponseWriter, r *http.Request) *request {
	return &request{Request: r, app: a, w: w, status: http.StatusOK}
}

func (r *request) readBody(limit int64, multipart bool) error {
	if r.Method != http.MethodPost {
		return r.ParseForm()
	}
	if multipart {
		r.Body = r.patientBody()
	}
	r.Body = http.MaxBytesReader(r.w, r.Body, limit)
	err := r.ParseForm()
	if err == nil && multipart {
		err = r.ParseMultipartForm(uploadMemoryBytes)
	}
	switch {
	case is[*http.MaxBytesError](err) && multipart:
		return uploadTooLarge(limit)
	case is[*fs.PathError](err):
		return model.Caused(err, model.Say("The file could not be put in the server's temporary folder. Check that there is room on that disk."))
	case is[*http.MaxBytesError](err):
		return tooLarge{model.Say("That form is too large to take. Go back and shorten its text: a body can have up to %d KB.", model.MaxBodyBytes>>10)}
	case err != nil:
		return unreadableForm()
	}
	return nil
}

func (r *request) cleanUp() {
	if r.MultipartForm != nil {
		_ = r.MultipartForm.RemoveAll() // The system clears its temporary folder too.
	}
}

func (r *request) wantsJSON() bool {
	return r.forProgram || r.Header.Get("Accept") == "application/json"
}

func (r *request) actor() model.Actor { return r.User.Actor(r.app.Proxies.Client(r.Request).String()) }

func (r *request) locale() locale.Locale {
	lang := cmp.Or(r.User.Language, r.language)
	if r.forProgram {
		lang = model.English
	} else if lang == "" {
		lang = cmp.Or(r.lastLanguage(), locale.Preferred(r.Header.Get("Accept-Language")))
	}
	return locale.Locale{Lang: lang, Zone: time.UTC}
}

// textLanguage is the language of the text that is being written, which need not be the user's.
func (r *request) textLanguage() model.Lang {
	if r.Form.Get("lang") == string(model.Polish) {
		return model.Polish
	}
	return model.English
}

// id reads the id of a row from the path or the form.
func (r *request) id(name string) int64 { return int64(r.number(name)) }

// number reads a whole number from the path or the form. It is zero for anything else.
func (r *request) number(name string) int {
	n, _ := strconv.Atoi(cmp.Or(r.PathValue(name), r.Form.Get(name)))
	return n
}

// viewContext gives screens their shell.
func (r *request) viewContext() (context.Context, error) {
	shell := &admin.Shell{
		Locale:   r.locale(),
		User:     r.User,
		Demo:     r.app.Demo,
		Notice:   r.notice,
		URL:      r.URL,
		Typed:    r.PostForm,
		Deciding: r.deciding,
		Upcoming: r.upcoming,
	}
	if r.User.ID != 0 {
		state, stateErr := r.app.Store.State(r.Context())
		live, liveErr := r.app.Store.LiveRelease(r.Context())
		kept, keptErr := r.app.Store.KeptTexts(r.Context(), r.User.ID)
		enquiries, enquiriesErr := r.app.Store.EnquiryCounts(r.Context())
		if err := errors.Join(stateErr, liveErr, keptErr, enquiriesErr); err != nil {
			return nil, err
		}
		shell.Kept, shell.FormID, shell.Enquiries = kept, r.formID(), enquiries
		shell.State, shell.SiteURL, shell.Zone = state, live.BaseURL, state.Zone()
	}
	return admin.WithShell(r.Context(), shell), nil
}

// render answers with a screen, which shows what the last action left to say.
func (r *request) render(screen templ.Component) error {
	if r.pastTheEnd && r.Method == http.MethodGet {
		query := r.URL.Query()
		query.Del("page")
		firstPage := r.URL.EscapedPath() + "?" + query.Encode()
		return r.done(model.Say("The list is not that long, so this is its first page."), firstPage)
	}
	return r.show(func(r *request) error {
		if r.notice.Text.IsZero() {
			r.notice = r.takeNotice()
		}
		return r.renderPart(screen)
	})
}

func (r *request) renderPart(component templ.Component) error {
	ctx, err := r.viewContext()
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := component.Render(ctx, &page); err != nil {
		return err
	}
	return r.send(r.status, "text/html; charset=utf-8", page.Bytes())
}

func (r *request) send(status int, contentType string, body []byte) error {
	r.w.Header().Set("Content-Type", contentType)
	r.w.WriteHeader(status)
	_, _ = r.w.Write(body) // A browser that has left is no failure of ours.
	return nil
}

func (r *request) json(status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return r.send(status, "application/json", body)
}

func (r *request) download(name, contentType string, body []byte) error {
	r.offerFile(name, contentType)
	return r.send(http.StatusOK, contentType, body)
}

func (r *request) redirect(target string) error {
	http.Redirect(r.w, r.Request, target, http.StatusSeeOther)
	return nil
}

// done moves on to a screen, which says what has happened.
func (r *request) done(said model.Message, target string) error {
	r.notify(admin.Notice{Text: said})
	return r.redirect(target)
}

// notDone is done for something that went wrong, in whole or in part.
func (r *request) notDone(said model.Message, target string) error {
	r.notify(admin.Notice{Text: said, Failed: true})
	return r.redirect(target)
}

// isUnknown is false for an item in the bin, and for one that every site has.
func isUnknown(state *model.State, id model.ItemID) bool { return state.Head(id) == 0 && !id.Fixed() }

// item is the item in the path, if the user's role allows its kind.
func (r *request) item() (model.ItemID, error) {
	id := model.ItemID(r.PathValue("item"))
	if !id.Fixed() && !id.Kind().Many() {
		return id, db.ErrNotFound
	}
	return id, r.actor().MayChange(id.Kind())
}
