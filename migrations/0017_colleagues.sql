-- +goose Up

-- via names the token that the author acted through. user_id tells their own work after their address has changed.
ALTER TABLE revisions ADD COLUMN via TEXT NOT NULL DEFAULT '';
ALTER TABLE revisions ADD COLUMN user_id INTEGER;
ALTER TABLE audit_log ADD COLUMN via TEXT NOT NULL DEFAULT '';
ALTER TABLE holds ADD COLUMN via TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN via TEXT NOT NULL DEFAULT '';

-- No id below is reused, so that a button on an old screen never acts on a later row.

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users,
    name TEXT NOT NULL,
    hash TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL,
    expires_at INTEGER,
    used_at INTEGER,
    used_from TEXT NOT NULL DEFAULT '',
    UNIQUE (user_id, name)
) STRICT;

-- Requests and verdicts last until their change is published or discarded. The audit log keeps their record.
CREATE TABLE review_requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id TEXT NOT NULL,
    reviewer_id INTEGER NOT NULL REFERENCES users,
    asker_id INTEGER NOT NULL REFERENCES users,
    via TEXT NOT NULL,
    note TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    answered INTEGER NOT NULL DEFAULT 0,
    UNIQUE (item_id, reviewer_id)
) STRICT;

CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id TEXT NOT NULL,
    -- It is about the revisions from this one up to, and without, the edit that voided it.
    revision_id INTEGER NOT NULL REFERENCES revisions,
    voided_by INTEGER REFERENCES revisions,
    user_id INTEGER NOT NULL REFERENCES users,
    author TEXT NOT NULL,
    approves INTEGER NOT NULL,
    -- Set if its author wrote some of the change, so that it counts only for the rest.
    partial INTEGER NOT NULL,
    note TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX verdicts_by_item ON verdicts (item_id);

-- +goose StatementBegin
CREATE TRIGGER verdict_added AFTER INSERT ON verdicts
BEGIN UPDATE options SET value = hex(randomblob(16)) WHERE name = 'readiness_stamp'; END;
CREATE TRIGGER verdict_changed AFTER UPDATE ON verdicts
BEGIN UPDATE options SET value = hex(randomblob(16)) WHERE name = 'readiness_stamp'; END;
CREATE TRIGGER verdict_ended AFTER DELETE ON verdicts
BEGIN UPDATE options SET value = hex(randomblob(16)) WHERE name = 'readiness_stamp'; END;
-- +goose StatementEnd

CREATE TABLE shares (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    recipient TEXT NOT NULL,
    -- NULL once it is revoked. The row stays for its reader's comments.
    hash TEXT UNIQUE,
    -- The latest revision that a person has let it show. A token's later saves stay out of it.
    seen_id INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX shares_by_item ON shares (item_id);

CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id TEXT NOT NULL,
    reply_to INTEGER REFERENCES comments,
    -- A slot's path, or empty for the whole item.
    path TEXT NOT NULL,
    passage TEXT NOT NULL,
    text TEXT NOT NULL,
    -- A user's address or, with a share, the name that its reader typed.
    author TEXT NOT NULL,
    share_id INTEGER REFERENCES shares,
    at INTEGER NOT NULL,
    resolved_by TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX comments_by_item ON comments (item_id);
CREATE INDEX comments_that_are_open ON comments (item_id) WHERE reply_to IS NULL AND resolved_by = '';
