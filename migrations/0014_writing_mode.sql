-- +goose Up

-- Set for a user who writes bodies as Markdown, and not in the visual editor.
ALTER TABLE users ADD COLUMN writes_markdown INTEGER NOT NULL DEFAULT 0;
