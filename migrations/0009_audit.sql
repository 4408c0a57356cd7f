-- +goose Up

-- The detail as a message, in JSON, so that it can be shown in the reader's language.
ALTER TABLE audit_log ADD COLUMN said TEXT;
CREATE INDEX audit_log_by_detail ON audit_log (detail, id);

-- Set once a user has chosen a password, which tells a reset from an invitation.
ALTER TABLE users ADD COLUMN joined INTEGER NOT NULL DEFAULT 0;
UPDATE users SET joined = password_hash != ''
    OR EXISTS (SELECT 1 FROM audit_log WHERE action IN ('account.password', 'sign-in.success') AND actor = users.email);
