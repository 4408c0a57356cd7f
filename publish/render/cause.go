package render

import (
	"maps"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
)

func (r *Renderer) liveItem(id model.ItemID) model.Item {
	if r.input.Beside == nil {
		return model.NewItem(id)
	}
	return r.input.Beside.Live.Item(id)
}

func (r *Renderer) isLiveAt(id model.ItemID, lang model.Lang, path string) bool {
	live := r.liveItem(id)
	return r.input.Beside != nil && !live.Hidden() && r.input.Beside.Live.PagePath(live, lang) == path
}

// missing is the fix for a reference to a page or an image that the snapshot lacks.
// If the live site or the drafts have it, that item is the cause.
func (c *checker) missing(reference, typed string, otherwise model.Message) fault {
	state := c.input.Beside
	if state == nil {
		return fault{fix: otherwise}
	}
	if c.owners == nil {
		c.owners = referencesIn(state)
	}
	id, found := c.owners[bareReference(reference)]
	if !found {
		return fault{fix: otherwise}
	}
	name := state.Named(id).Called()
	if embargo, embargoed := state.Embargoes[id]; embargoed {
		return fault{model.Say("%s cannot be used yet. %v", typed, state.SayEmbargo(id, embargo)), id}
	}
	_, inDrafts := referencesOf(state.Drafts, state.Drafts.Item(id))[bareReference(reference)]
	if inDrafts && state.Bin[id] == 0 {
		return fault{model.Say("%s needs “%v”, whose change is not being published. Publish the two together, or change this.", typed, name), id}
	}
	return fault{model.Say("%s needs “%v”, which is being taken off the site. Change this, or keep that item.", typed, name), id}
}

// absent is the fix for a field that points at an item which is not on the site.
func (c *checker) absent(id model.ItemID) fault {
	state := c.input.Beside
	if state != nil && state.Drafts.Shows(id) && !c.site.Snapshot.Shows(id) && state.Changed(id) {
		if embargo, embargoed := state.Embargoes[id]; embargoed {
			fix := model.Sentences(state.SayEmbargo(id, embargo), model.Say("Choose another, or publish this with it."))
			return fault{fix, id}
		}
		return fault{model.Say("This needs “%v”, whose change is not being published. Publish the two together, or choose another.", c.nameOf(id)), id}
	}
	return fault{model.Say("“%v” has been deleted or hidden, or is not being published. Choose another.", c.nameOf(id)), id}
}

func (c *checker) nameOf(id model.ItemID) model.Message {
	if _, found := c.site.Snapshot[id]; found || c.input.Beside == nil {
		return c.site.Snapshot.Item(id).Called()
	}
	return c.input.Beside.Named(id).Called()
}

// bareReference is the same for a page's address with or without its slash, and for its mirrors.
func bareReference(reference string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(reference, api.MirrorName), ".md"), "/")
}

func referencesIn(state *model.State) map[string]model.ItemID {
	owners := map[string]model.ItemID{}
	for _, snapshot := range []model.Snapshot{state.Live, state.Drafts} {
		for _, it := range snapshot.All() {
			maps.Copy(owners, referencesOf(snapshot, it))
		}
	}
	return owners
}

// referencesOf lists the ways in which other items can refer to one.
func referencesOf(among model.Snapshot, it model.Item) map[string]model.ItemID {
	references := map[string]model.ItemID{}
	for _, path := range it.LibraryPaths() {
		references[bareReference(path)] = it.ID
	}
	for _, lang := range model.Languages() {
		if path := among.PagePath(it, lang); path != "" && !it.Hidden() {
			references[bareReference(path)] = it.ID
		}
	}
	return references
}
