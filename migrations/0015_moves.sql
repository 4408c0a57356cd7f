-- +goose Up

-- Each time that an old site was moved in. Undoing its import takes it back.
CREATE TABLE moves (
    import_id INTEGER PRIMARY KEY REFERENCES imports,
    -- The import of the site's first move.
    site INTEGER NOT NULL,
    about TEXT NOT NULL,
    -- Packed JSON. Only a site's latest move shows its list.
    to_dos BLOB NOT NULL
) STRICT;

-- What a move made of the old site, for each item where that differed from the move before. Packed JSON.
CREATE TABLE moved_items (
    import_id INTEGER NOT NULL REFERENCES moves,
    item_id TEXT NOT NULL,
    document BLOB NOT NULL,
    PRIMARY KEY (import_id, item_id)
) STRICT;

CREATE TABLE done_to_dos (key TEXT PRIMARY KEY) STRICT;
