package db

import (
	"context"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// Create starts an item from its title in one language.
func (s *Store) Create(
	ctx context.Context, actor model.Actor, kind model.Kind, title string, lang model.Lang,
) (model.ItemID, error) {
	title = strings.TrimSpace(title)
	if title == "" {
		return "", model.Say("Type a name first.")
	}
	state, err := s.State(ctx)
	if err != nil {
		return "", err
	}
	it := state.Drafts.Start(kind, title, lang, s.Now().In(state.Zone()))
	return it.ID, s.Apply(ctx, actor, model.Created, model.Batch{Edits: []model.Edit{{Item: it}}})
}
