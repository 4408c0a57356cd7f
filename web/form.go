package web

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

// formID is the id of the open form that a script has sent, and otherwise a new one.
func (r *request) formID() string {
	if owner, proven := r.app.formOwner(r.PostForm); r.wantsJSON() && proven && owner == r.User.ID {
		return r.PostForm.Get(admin.FormField)
	}
	if r.ownFormID == "" {
		r.ownFormID = r.app.signedFormID(r.User.ID, rand.Text())
	}
	return r.ownFormID
}

// signedFormID names one showing of a form, and whom it was shown to. It is signed, because text
// that arrives without its author's sign-in is kept for them on the strength of it.
func (a *App) signedFormID(userID int64, random string) string {
	id := fmt.Sprintf("%d-%s", userID, random)
	mac := hmac.New(sha256.New, []byte("form "+a.cookieKey))
	mac.Write([]byte(id))
	return fmt.Sprintf("%s-%x", id, mac.Sum(nil)[:16])
}

// formOwner is whom a form was shown to, or zero if it does not say. Proven is false for a claim that is not signed.
func (a *App) formOwner(form url.Values) (userID int64, proven bool) {
	parts := strings.Split(form.Get(admin.FormField), "-")
	if len(parts) != 3 {
		return 0, false
	}
	userID, _ = strconv.ParseInt(parts[0], 10, 64) // Zero is nobody.
	return userID, hmac.Equal([]byte(form.Get(admin.FormField)), []byte(a.signedFormID(userID, parts[1])))
}

func revisionIn(form url.Values, name string) model.RevisionID {
	id, _ := strconv.ParseInt(form.Get(name), 10, 64) // Zero is "never saved".
	return model.RevisionID(id)
}

func unreadableForm() error {
	return model.Say("That form could not be read. Go back and send it again.")
}

// overlay lays a form over an item. What the form does not have stays as it is, so a form may hold only some fields.
func overlay(base model.Item, form url.Values) model.Item {
	it := base.Clone()
	for list := range it.Lists() {
		if entries, has := form[list.Key]; has && !list.Managed {
			it.SetEntries(list.Key, entries)
		}
	}
	for slot := range it.Slots() {
		isManaged := slot.Field.Managed || slot.List != nil && slot.List.Managed
		// A ticked box comes after the hidden field that stands for an unticked one.
		if values := form[slot.Path]; len(values) > 0 && !isManaged {
			it.Values[slot.Path] = storedValue(slot, values[len(values)-1], base, form)
		}
	}
	return it
}

// storedValue reads a time on the clocks that the form was shown with.
// Without those, only one with its own zone is right.
func storedValue(slot model.Slot, typed string, base model.Item, form url.Values) string {
	if slot.Field.Type != model.Moment || form.Get(admin.ZoneField) == "" {
		return typed
	}
	zone, err := time.LoadLocation(form.Get(admin.ZoneField))
	if err != nil {
		return typed
	}
	return model.StoredMoment(typed, base.Values[slot.Path], zone)
}

// showsAllOf reports whether a form holds what a draft does, in the fields that the form has.
func showsAllOf(draft model.Item, form url.Values) bool {
	return overlay(draft, form).Tidy().Digest() == draft.Digest()
}

// seenIn is the last revision that a form has held all of.
func seenIn(form url.Values, saved model.Revision) model.RevisionID {
	if !saved.Deleted && showsAllOf(saved.Item, form) {
		return saved.ID
	}
	return revisionIn(form, admin.SeenField)
}

// readSave works out what a form changed since it was shown, or since its last acknowledged autosave.
func (a *App) readSave(r *request, id model.ItemID, form url.Values) (db.Save, error) {
	if !form.Has(admin.BaseField) {
		return db.Save{}, unreadableForm()
	}
	found, err := a.Store.Revision(r.Context(), id, revisionIn(form, admin.BaseField))
	if err != nil {
		return db.Save{}, err
	}
	acked, _ := url.ParseQuery(form.Get(admin.AckedField)) // Our own script encoded it.
	return db.Save{
		Found: found.Item, FoundAt: found.ID, Base: overlay(found.Item, acked), Mine: overlay(found.Item, form),
		FromEnglish: form.Has(admin.RowField), Resent: form.Has(admin.ResentField),
	}, nil
}

// seenDraft is an item's draft and its readiness, as a button's screen showed them.
func (r *request) seenDraft(id model.ItemID) model.Seen {
	change := model.Change{Item: id, To: revisionIn(r.PostForm, "from")}
	return model.Seen{Change: change, Stamp: r.PostForm.Get(admin.ShownField)}
}

// readSeen reads a change as a screen wrote it.
func readSeen(value string) (seen model.Seen, err error) {
	if _, err := fmt.Sscan(value, &seen.Item, &seen.From, &seen.To, &seen.Stamp); err != nil {
		return seen, unreadableForm()
	}
	return seen, nil
}

func (r *request) allSeen(name string) ([]model.Seen, error) {
	var all []model.Seen
	for _, value := range r.PostForm[name] {
		seen, err := readSeen(value)
		if err != nil {
			return nil, err
		}
		all = append(all, seen)
	}
	return all, nil
}
