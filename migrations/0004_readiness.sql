-- +goose Up

-- An item with a hold stays out of a publish that does not name it. A built-in item can have one before its first save.
CREATE TABLE holds (
    -- Never reused, so that a screen can tell the hold that it showed from a later one.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id TEXT NOT NULL UNIQUE,
    reason TEXT NOT NULL,
    author TEXT NOT NULL,
    held_at INTEGER NOT NULL,
    -- For a rollback: the revisions that it took off the site, as a JSON array. The hold is
    -- lifted while the draft has none of their text.
    undone TEXT NOT NULL DEFAULT '[]',
    lifted INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What waits for a schedule, or did until it stopped, must not go out early.
INSERT OR IGNORE INTO holds (item_id, reason, author, held_at)
SELECT i.id, 'schedule', u.email, unixepoch() * 1000
FROM schedules s JOIN users u ON u.id = s.user_id, json_each(s.changes) c JOIN items i ON i.id = c.value ->> 'item'
WHERE s.state != 'done' AND (s.state != 'cancelled' OR s.run_at > unixepoch() * 1000)
    AND c.value ->> 'from' = ifnull(i.live_revision_id, 0)
    AND (SELECT digest FROM revisions WHERE id = i.revision_id) != ifnull((SELECT digest FROM revisions WHERE id = i.live_revision_id), '');

-- Nor must a service or a page that was added in the back-office and is not on the site.
INSERT OR IGNORE INTO holds (item_id, reason, author, held_at)
SELECT i.id, 'new', r.author, r.saved_at
FROM items i JOIN revisions r ON r.id = (SELECT min(id) FROM revisions WHERE item_id = i.id)
WHERE r.action = 'content.create' AND i.live_revision_id IS NULL AND NOT i.held AND i.id NOT GLOB 'image-*';

INSERT OR IGNORE INTO holds (item_id, reason, author, held_at, undone)
SELECT id, 'rollback', 'Imprint', unixepoch() * 1000, json_array(revision_id) FROM items WHERE held;
ALTER TABLE items DROP COLUMN held;

-- What a deleted item was called: those of its last values that make its key and its title, as JSON.
ALTER TABLE items ADD COLUMN binned_as TEXT;
UPDATE items SET binned_as = (
    SELECT json_group_object(key, value) FROM json_each(
        (SELECT document FROM revisions WHERE item_id = items.id AND id < items.revision_id ORDER BY id DESC LIMIT 1), '$.values')
    WHERE key IN ('id', 'name', 'name.en', 'name.pl', 'title.en', 'title.pl'))
WHERE deleted;

-- The stamp tells every process to read holds and schedules again.
INSERT INTO options VALUES ('readiness_stamp', '');
-- +goose StatementBegin
CREATE TRIGGER hold_added AFTER INSERT ON holds
BEGIN UPDATE options SET value = hex(randomblob(16)) WHERE name = 'readiness_stamp'; END;
CREATE TRIGGER hold_changed AFTER UPDATE ON holds
BEGIN UPDATE options SET value = hex(randomblob(16)) WHERE name = 'readiness_stamp'; END;
CREATE TRIGGER hold_ended AFTER DELETE ON holds
BEGIN UPDATE options SET value = hex(randomblob(16)) WHERE name = 'readiness_stamp'; END;
CREATE TRIGGER schedule_added AFTER INSERT ON schedules
BEGIN UPDATE options SET value = hex(randomblob(16)) WHERE name = 'readiness_stamp'; END;
CREATE TRIGGER schedule_changed AFTER UPDATE ON schedules
BEGIN UPDATE options SET value = hex(randomblob(16)) WHERE name = 'readiness_stamp'; END;
-- +goose StatementEnd
