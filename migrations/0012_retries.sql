-- +goose Up

-- When a waiting schedule first failed for a cause that may pass.
ALTER TABLE schedules ADD COLUMN failing_since INTEGER;

-- Set while the delivery fault is the mirror's or the purge's, as against the confirmation's.
ALTER TABLE pointer_writes ADD COLUMN unsent INTEGER NOT NULL DEFAULT 0;
-- When the store left the write's outcome unknown, and whether it has since been seen not to land.
ALTER TABLE pointer_writes ADD COLUMN doubted_at INTEGER;
ALTER TABLE pointer_writes ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;
