-- +goose Up

ALTER TABLE images ADD COLUMN former_names TEXT NOT NULL DEFAULT '';
