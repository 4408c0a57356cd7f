package db

import (
	"context"

	"github.com/imprint-cms/imprint/db/model"
)

// AddRedirect adds one to the draft of the redirects, beside whatever colleagues have there.
func (s *Store) AddRedirect(ctx context.Context, actor model.Actor, redirect model.Redirect) error {
	_, err := s.Update(ctx, actor, model.KindRedirects.ID(), redirect.AddTo)
	return err
}
