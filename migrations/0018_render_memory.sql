-- +goose Up

-- What rendering gave for each page of the last release. It only saves time: any row may be deleted.
CREATE TABLE renderings (
    name TEXT PRIMARY KEY,
    data BLOB NOT NULL
) STRICT;

-- The note as a message, so that one of Imprint's own is not told from its English.
ALTER TABLE releases ADD COLUMN said TEXT;

CREATE INDEX reader_counts_that_were_sent ON reader_counts (status, day, path, count) WHERE sent_by != '';
