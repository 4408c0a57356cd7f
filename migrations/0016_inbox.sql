-- +goose Up

CREATE TABLE enquiries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    received_at INTEGER NOT NULL,
    collected_at INTEGER NOT NULL,
    -- Of its text, by which a second click is recognised.
    digest TEXT NOT NULL,
    -- The business days to a first reply that the site promised then, if any.
    promised_days INTEGER,
    state TEXT NOT NULL CHECK (state IN ('new', 'in-hand', 'done', 'spam')),
    owner_id INTEGER REFERENCES users,
    -- Rises with each change of state or owner.
    version INTEGER NOT NULL DEFAULT 1
) STRICT;

CREATE INDEX enquiries_by_digest ON enquiries (digest);
CREATE INDEX enquiries_by_state ON enquiries (state, received_at);

-- A row is never updated. A page of padding pushes all its text into overflow pages, which SQLite never
-- copies and wipes whole. Text in a table's own pages can leave copies behind as rows move between them.
CREATE TABLE enquiry_texts (
    enquiry_id INTEGER PRIMARY KEY REFERENCES enquiries ON DELETE CASCADE,
    padding BLOB NOT NULL,
    document TEXT NOT NULL
) STRICT;

-- The inbox's objects that have been stored, so that one which is met again is not stored twice.
CREATE TABLE receipts (name TEXT PRIMARY KEY, at INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- day is YYYY-MM-DD, or YYYY-MM once it has been rolled up.
CREATE TABLE reader_counts (
    status INTEGER NOT NULL,
    day TEXT NOT NULL,
    path TEXT NOT NULL,
    reader TEXT NOT NULL,
    sent_by TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (status, day, path, reader, sent_by)
) STRICT, WITHOUT ROWID;

-- The reads in reader_counts without their paths, so that a chart or a headline costs little.
CREATE TABLE reader_totals (
    day TEXT NOT NULL,
    reader TEXT NOT NULL,
    sent_by TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (day, reader, sent_by)
) STRICT, WITHOUT ROWID;

-- Mail that waits to be sent. Its words follow from its topic.
CREATE TABLE letters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users,
    topic TEXT NOT NULL,
    queued_at INTEGER NOT NULL
) STRICT;

-- The troubles that have had their letters.
CREATE TABLE announcements (key TEXT PRIMARY KEY, at INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- The topics that a user wants no mail about, as a JSON array.
ALTER TABLE users ADD COLUMN muted TEXT NOT NULL DEFAULT '[]';
