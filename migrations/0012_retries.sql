-- +goose Up

-- When a waiting schedule first failed for a cause that may pass.
ALTER TABLE schedules ADD COLUMN failing_since INTEGER;

-- Set until the mirror and the purge are done.
ALTER TABLE pointer_writes ADD COLUMN unsent INTEGER NOT NULL DEFAULT 0;
-- When the store left the write's outcome unknown, and whether it has since been seen not to land.
ALTER TABLE pointer_writes ADD COLUMN doubted_at INTEGER;
ALTER TABLE pointer_writes ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;
