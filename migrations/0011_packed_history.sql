-- +goose Up

-- Every revision's document, as a Zstandard frame whose dictionary is the document of its base.
-- One without a base starts a chain, and depth counts the bases below it.
CREATE TABLE packed_revisions (
    id INTEGER PRIMARY KEY REFERENCES revisions,
    base_id INTEGER CHECK (base_id < id),
    depth INTEGER NOT NULL,
    packed BLOB NOT NULL
) STRICT;

-- A second copy of each draft and each live revision, which is read without unpacking.
CREATE TABLE plain_revisions (
    id INTEGER PRIMARY KEY REFERENCES revisions,
    document TEXT NOT NULL
) STRICT;

-- pack is a function of package db. It fails unless its result unpacks to the same bytes.
INSERT INTO packed_revisions
WITH places AS MATERIALIZED (
    SELECT id, (row_number() OVER saves - 1) % 64 AS depth, lag(id) OVER saves AS previous
    FROM revisions WINDOW saves AS (PARTITION BY item_id ORDER BY id)
    ORDER BY id)
SELECT id, iif(depth > 0, previous), depth,
    pack((SELECT document FROM revisions WHERE id = places.id), (SELECT document FROM revisions WHERE id = previous AND depth > 0))
FROM places;

INSERT INTO plain_revisions
SELECT id, document FROM revisions WHERE id IN (SELECT revision_id FROM items UNION SELECT live_revision_id FROM items);

ALTER TABLE revisions DROP COLUMN document;

-- +goose StatementBegin
CREATE TRIGGER packed_revisions_never_change BEFORE UPDATE ON packed_revisions
BEGIN SELECT RAISE(ABORT, 'revisions are append-only'); END;
CREATE TRIGGER packed_revisions_stay BEFORE DELETE ON packed_revisions
BEGIN SELECT RAISE(ABORT, 'revisions are append-only'); END;
CREATE TRIGGER plain_revisions_follow AFTER UPDATE OF revision_id, live_revision_id ON items
BEGIN
    DELETE FROM plain_revisions WHERE id IN (old.revision_id, old.live_revision_id)
        AND id NOT IN (new.revision_id, ifnull(new.live_revision_id, 0));
END;
-- +goose StatementEnd

-- The space is given back outside this transaction, at the first start that has room for it.
INSERT INTO options SELECT 'vacuum_due', 'yes' WHERE EXISTS (SELECT 1 FROM revisions);

-- The release whose ledger is this one's dictionary. Without one, the ledger is an S2 stream.
ALTER TABLE releases ADD COLUMN ledger_base_id INTEGER REFERENCES releases;

-- What follows files.bytes in a large file, by the offset where each part starts.
CREATE TABLE file_parts (
    hash TEXT NOT NULL,
    start INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (hash, start)
) STRICT;
