package db

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// withNamesInUse keeps a renamed image working under each earlier name that is live or that a draft
// uses. The names that it had only while its new one was being typed are neither.
func (tx *tx) withNamesInUse(before, after model.Item) (model.Item, error) {
	was, is := model.ReadImage(before), model.ReadImage(after)
	if len(before.Values) == 0 || was.Name == is.Name && slices.Equal(was.FormerNames, is.FormerNames) {
		return after, nil
	}
	liveID, err := all(tx, scalar[model.RevisionID], `SELECT live_revision_id FROM items WHERE id = ? AND live_revision_id IS NOT NULL`, after.ID)
	if err != nil {
		return after, err
	}
	revisions, err := tx.revisions(liveID)
	if err != nil {
		return after, err
	}
	names := is.FormerNames
	for _, revision := range revisions {
		live := model.ReadImage(revision.Item)
		names = append(append(names, live.Name), live.FormerNames...)
	}
	for _, name := range append(was.FormerNames, was.Name) {
		if name == "" || name != model.Slugify(name) || slices.Contains(names, name) {
			continue
		}
		used, err := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM translations WHERE field = 'body' AND text || ' ' GLOB ?)`,
			"*"+model.ImagePrefix+name+"[^a-z0-9-]*")
		if err != nil {
			return after, err
		}
		if used {
			names = append(names, name)
		}
	}
	after = after.Clone()
	names = slices.DeleteFunc(names, func(name string) bool { return name != model.Slugify(name) })
	after.SetFormerNames(names)
	return after.Tidy(), nil
}
