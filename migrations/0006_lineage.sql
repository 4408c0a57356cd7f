-- +goose Up

-- Where each release stands among the others, by their numbers. Zero is none.
CREATE TABLE release_lineage (
    number INTEGER PRIMARY KEY,
    -- The release that was live before it first was.
    follows INTEGER NOT NULL,
    -- The one that its content started from. That is another if it was made by a rollback.
    builds_on INTEGER NOT NULL
) STRICT;

INSERT INTO release_lineage
WITH landings AS (
    SELECT r.number, r.note, w.effects ->> 'action' AS action,
        lag(r.number, 1, 0) OVER (ORDER BY w.id) AS follows,
        row_number() OVER (PARTITION BY r.id ORDER BY w.id) AS nth
    FROM pointer_writes w JOIN releases r ON r.id = w.release_id WHERE w.landed_at IS NOT NULL)
SELECT number, follows, iif(action = 'release.rollback' AND note GLOB 'Rollback to release [1-9]*', CAST(substr(note, 21) AS INTEGER), follows)
FROM landings WHERE nth = 1;
