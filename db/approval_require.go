package db

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/imprint-cms/imprint/db/model"
)

// RequireApproval sets whether a change needs a second person's approval to be published.
func (s *Store) RequireApproval(ctx context.Context, actor model.Actor, required bool) error {
	value, detail := requirement(required)
	return s.write(ctx, func(tx *tx) error {
		was, wasErr := tx.option(approvalRequired)
		people, peopleErr := one(tx, scalar[int], `SELECT count(*) FROM users WHERE NOT disabled`)
		if err := errors.Join(wasErr, peopleErr); err != nil || was == value {
			return err
		}
		if required && people < 2 {
			return model.Say("Nobody could approve your work, so nothing could be published. Invite a colleague first.")
		}
		err := errors.Join(tx.setOption(approvalRequired, value), tx.setOption(readinessStamp, rand.Text()))
		if err != nil {
			return err
		}
		return tx.auditSaying(actor, model.ApprovalRuleChanged, "*", detail)
	})
}
