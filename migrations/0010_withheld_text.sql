-- +goose Up

-- The item's last revision that was replaced while it was held. Text up to there is held again if it comes back.
ALTER TABLE items ADD COLUMN held_until INTEGER NOT NULL DEFAULT 0;
-- The bookmark of the content file, if it had one.
ALTER TABLE imports ADD COLUMN bookmark TEXT NOT NULL DEFAULT '';

-- Schema 3 left a change in its schedule after it had been published early, or taken back.
UPDATE schedules SET changes = (
    SELECT json_group_array(json(c.value)) FROM json_each(schedules.changes) c JOIN items i ON i.id = c.value ->> 'item'
    WHERE ifnull(i.live_revision_id, 0) < c.value ->> 'to' AND NOT EXISTS (
        SELECT 1 FROM revisions WHERE item_id = i.id AND id > c.value ->> 'to' AND (digest = '' OR action IN ('content.discard', 'import.undo'))))
WHERE state = 'waiting';
UPDATE schedules SET state = 'cancelled' WHERE state = 'waiting' AND changes = '[]';
