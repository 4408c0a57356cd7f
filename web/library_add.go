package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/views/markdown"
)

// addToLibrary adds each file that it can, and names each that it cannot.
func (a *App) addToLibrary(r *request) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	uploads := make([]db.Upload, len(files))
	for i, file := range files {
		uploads[i] = uploadOf(file)
	}
	a.processing.Lock()
	defer a.processing.Unlock()
	added, refusals, err := a.Store.AddToLibrary(r.Context(), r.actor(), uploads)
	switch {
	case err != nil:
		return err
	case len(added) == 0:
		return model.Sentences(refusals...)
	}
	return r.addedToLibrary(added, refusals)
}

func (r *request) addedToLibrary(added []model.Item, refusals []model.Message) error {
	said, next := sayAdded(added), admin.LibraryURL
	if len(added) == 1 {
		next = admin.ItemURL(added[0].ID)
	}
	switch {
	case r.wantsJSON():
		answer := describeAdded(added)
		answer["said"], answer["next"] = r.locale().Say(said), next
		if len(refusals) > 0 {
			answer["error"] = r.locale().Say(model.Sentences(refusals...))
		}
		return r.json(http.StatusOK, answer)
	case len(refusals) > 0:
		others := model.Say("The others (%d) are in the library.", len(added))
		return r.notDone(model.Sentences(append(refusals, others)...), r.backOr(admin.LibraryURL))
	case r.fromAppearance():
		return r.done(model.Say("It is in the library. Now choose it below."), admin.AppearanceURL)
	}
	return r.done(said, next)
}

func sayAdded(added []model.Item) model.Message {
	hasImage := slices.ContainsFunc(added, func(it model.Item) bool { return it.Kind() == model.KindImage })
	switch {
	case len(added) == 1 && hasImage:
		return model.Say("The image is in the library. Now describe it, in the languages of the pages that will show it.")
	case len(added) == 1:
		return model.Say("The file is in the library. It is published once something uses it.")
	case hasImage:
		return model.Say("They are in the library. An image needs its alt text before a page can show it.")
	}
	return model.Say("They are in the library. A file is published once something uses it.")
}

// describeAdded gives a script what it needs to put the items into a body, or into a field's choices.
func describeAdded(added []model.Item) map[string]any {
	var blocks []string
	var choices []map[string]string
	for _, it := range added {
		blocks = append(blocks, markdownFor(it))
		choices = append(choices, map[string]string{
			"id": string(it.ID), "name": it.Handle(), "kind": string(it.Kind()), "type": it.MediaType(),
		})
	}
	return map[string]any{"markdown": strings.Join(blocks, "\n\n"), "added": choices}
}

// showsInBody reports whether a body shows an item of the library, or can only link to it.
func showsInBody(it model.Item) bool {
	return it.Kind() == model.KindImage || model.ReadFile(it).Embeds()
}

func markdownFor(it model.Item) string {
	if showsInBody(it) {
		return "![](" + it.LibraryPaths()[0] + ")"
	}
	return markdown.LinkTo(it.Handle(), it.LibraryPaths()[0])
}
