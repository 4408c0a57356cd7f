-- +goose Up

-- Undoing an import is an import too, so that it can be undone in turn.
ALTER TABLE imports ADD COLUMN undoes INTEGER REFERENCES imports;
-- For an undo: the newest revision of any item at the time, and how many later changes it left alone.
ALTER TABLE imports ADD COLUMN at_revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE imports ADD COLUMN left_alone INTEGER NOT NULL DEFAULT 0;
