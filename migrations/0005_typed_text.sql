-- +goose Up

-- What was typed into an item's form and could not be saved. It stays until its author decides.
CREATE TABLE kept_texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users,
    item_id TEXT NOT NULL,
    -- The open form that it came from, whose next save replaces it.
    form_id TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 1,
    set_aside INTEGER NOT NULL DEFAULT 0,
    kept_at INTEGER NOT NULL,
    -- The form's fields, as they were posted.
    fields TEXT NOT NULL
) STRICT;
CREATE INDEX kept_texts_by_user ON kept_texts (user_id, item_id, form_id, version, set_aside, kept_at);

-- The note that each user has begun for their next publish.
CREATE TABLE review_notes (
    user_id INTEGER PRIMARY KEY REFERENCES users,
    note TEXT NOT NULL
) STRICT;
