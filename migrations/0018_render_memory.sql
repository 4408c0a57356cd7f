-- +goose Up

-- What rendering gave for each page of the last release. It only saves time: any row may be deleted.
CREATE TABLE renderings (
    name TEXT PRIMARY KEY,
    data BLOB NOT NULL
) STRICT;
