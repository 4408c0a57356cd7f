package db

import (
	"context"
	"maps"

	"github.com/imprint-cms/imprint/db/transfer"
)

// ContentImport is a content file, and how it is to meet the drafts. Its Origin is found by PlanImport.
type ContentImport struct {
	transfer.Merge
	File transfer.ContentFile
	// Previewed is set if a person will see the plan first.
	Previewed bool
}

// PlanImport merges a file against the drafts that it was made from. If it does not say which, and is
// previewed, it is taken to be older wherever it holds an item exactly as it once was.
func (s *Store) PlanImport(ctx context.Context, in ContentImport) (transfer.MergePlan, error) {
	origin, err := s.DraftsAt(ctx, in.File.Bookmark)
	if err != nil {
		return transfer.MergePlan{}, err
	}
	in.Origin = origin
	plan, err := in.File.Plan(in.Merge)
	if err != nil || origin != nil || !in.Previewed {
		return plan, err
	}
	earlier, err := s.EarlierDrafts(ctx, plan.Batch.Edits)
	if err != nil || len(earlier) == 0 {
		return plan, err
	}
	in.Origin = maps.Clone(in.Drafts)
	maps.Copy(in.Origin, earlier)
	return in.File.Plan(in.Merge)
}
