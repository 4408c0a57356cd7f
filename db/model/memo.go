package model

import "github.com/imprint-cms/imprint/db/memo"

// Memo keeps a result for the last revision of each item that it saw, which keeps screens
// quick on a large site. The zero value is ready, and safe for concurrent use.
type Memo[T any] struct {
	results memo.Each[ItemID, RevisionID, T]
}

// Get returns compute's result for a revision. Nothing is kept for an item that was never saved.
func (m *Memo[T]) Get(revision Revision, compute func() T) T {
	if revision.ID == 0 {
		return compute()
	}
	return m.results.Get(revision.Item.ID, revision.ID, compute)
}

// Forget drops an item's result, for when it has come to depend on more than the revision.
func (m *Memo[T]) Forget(id ItemID) { m.results.Forget(id) }
