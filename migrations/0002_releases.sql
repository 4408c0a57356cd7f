-- +goose Up

CREATE TABLE releases (
    id INTEGER PRIMARY KEY,
    -- Given when the release first goes live, so failed attempts leave no gaps.
    number INTEGER UNIQUE,
    hash TEXT NOT NULL,
    base_url TEXT NOT NULL,
    author TEXT NOT NULL,
    note TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    -- A JSON array of revision ids.
    snapshot TEXT NOT NULL,
    ledger BLOB NOT NULL
) STRICT;

-- The items that a release changed from the one that was live before it.
CREATE TABLE release_changes (
    release_id INTEGER NOT NULL REFERENCES releases,
    item_id TEXT NOT NULL REFERENCES items,
    revision_id INTEGER REFERENCES revisions,
    PRIMARY KEY (release_id, item_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX release_changes_by_revision ON release_changes (revision_id);

CREATE TABLE schedules (
    id INTEGER PRIMARY KEY,
    run_at INTEGER NOT NULL,
    state TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    note TEXT NOT NULL,
    changes TEXT NOT NULL,
    fault TEXT
) STRICT;

-- Each write of the pointer: recorded as an intent first, and as landed once it is seen there.
CREATE TABLE pointer_writes (
    id INTEGER PRIMARY KEY,
    release_id INTEGER NOT NULL REFERENCES releases,
    sequence INTEGER NOT NULL,
    bucket TEXT NOT NULL,
    -- What to do on landing, as JSON, so that it is also done after a crash.
    effects TEXT NOT NULL,
    landed_at INTEGER,
    confirmed_at INTEGER,
    delivery_fault TEXT
) STRICT;
CREATE INDEX pointer_writes_by_release ON pointer_writes (release_id);
