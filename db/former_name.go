package db

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// withNamesInUse keeps a renamed image or file working under each earlier name that is live or that a draft
// uses. The names that it had only while its new one was being typed are neither.
func (tx *tx) withNamesInUse(before, after model.Item) (model.Item, error) {
	if len(before.Values) == 0 || slices.Equal(before.LibraryPaths(), after.LibraryPaths()) {
		return after, nil
	}
	liveID, err := all(tx, scalar[model.RevisionID],
		`SELECT live_revision_id FROM items WHERE id = ? AND live_revision_id IS NOT NULL`, after.ID)
	if err != nil {
		return after, err
	}
	revisions, err := tx.revisions(liveID)
	if err != nil {
		return after, err
	}
	kind, names := after.Kind(), after.FormerNames()
	malformed := func(name string) bool { return !kind.CheckHandle(name).IsZero() }
	for _, live := range revisions {
		names = append(append(names, live.Item.Handle()), live.Item.FormerNames()...)
	}
	for _, name := range append(before.FormerNames(), before.Handle()) {
		if malformed(name) || slices.Contains(names, name) {
			continue
		}
		used, err := one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM translations WHERE text || ' ' GLOB ?)`,
			"*"+kind.Collection().Prefix+name+"[^a-z0-9-]*")
		if err != nil {
			return after, err
		}
		if used {
			names = append(names, name)
		}
	}
	after = after.Clone()
	after.SetFormerNames(slices.DeleteFunc(names, malformed))
	return after.Tidy(), nil
}
