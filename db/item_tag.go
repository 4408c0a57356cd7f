package db

import (
	"context"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// TagEach gives several drafts a tag, or takes it off them. It returns the tag as the site already spells it.
func (s *Store) TagEach(
	ctx context.Context, actor model.Actor, seen []model.Change, tag string, has bool,
) (string, error) {
	tag = strings.TrimSpace(tag)
	if fix := model.CheckTag(tag); !fix.IsZero() {
		return "", fix
	}
	state, err := s.State(ctx)
	if err != nil {
		return "", err
	}
	for _, used := range model.TagsOf(state.Drafts.ItemsOf(model.KindsWhere(model.Kind.Dated)...)) {
		if model.TagSlug(used) == model.TagSlug(tag) {
			tag = used
		}
	}
	return tag, s.EditEach(ctx, actor, seen, func(it model.Item) { it.SetTag(tag, has) })
}
