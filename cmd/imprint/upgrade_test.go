package main

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// revisionRows is every revision's id and digest, which an upgrade must keep.
func (s *shell) revisionRows() (rows string) {
	s.t.Helper()
	s.withSQL(func(db *sql.DB) error {
		return db.QueryRow(`SELECT group_concat(id || digest, ' ' ORDER BY id) FROM revisions`).Scan(&rows)
	})
	return rows
}

func (s *shell) withSQL(work func(*sql.DB) error) {
	s.t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(s.dir, "data", "imprint.db"))
	s.must(err)
	s.must(errors.Join(work(db), db.Close()))
}

// withLongHistory is the released database, after a page was saved many times with the same text.
func withLongHistory(t *testing.T) *shell {
	sh := newShell(t).unpack(filepath.Join("testdata", "stored", "schema-3.zip"))
	sh.withSQL(func(db *sql.DB) error {
		_, err := db.Exec(`
			WITH RECURSIVE saves (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM saves WHERE n < 600)
			INSERT INTO revisions (item_id, action, author, saved_at, digest, document)
			SELECT item_id, action, author, saved_at + n, digest, document FROM saves, revisions WHERE id = (SELECT max(id) FROM revisions);
			UPDATE items SET revision_id = (SELECT max(id) FROM revisions WHERE item_id = items.id)`)
		return err
	})
	return sh
}

// The kills are spread over the time that a whole upgrade takes, and each next start goes on from what the last left.
func TestAKillDuringAnUpgradeLosesNothing(t *testing.T) {
	t.Parallel()
	whole, started := withLongHistory(t), time.Now()
	content := whole.ok("export")
	took := time.Since(started)

	const rounds = 4
	for round := range rounds {
		sh := withLongHistory(t)
		rows, kills := sh.revisionRows(), 0
		for delay := took * time.Duration(round+1) / (3 * rounds); ; delay += took / 5 {
			ctx, cancel := context.WithTimeout(t.Context(), delay)
			command := sh.command(ctx, "releases")
			output, _ := command.CombinedOutput()
			cancel()
			if state := command.ProcessState; state != nil && state.Success() {
				break
			} else if state != nil && state.Exited() {
				t.Fatalf("after %d kills: %s", kills, output)
			}
			kills++
		}
		wantText(t, sh.ok("check"), "All is well")
		if sh.ok("export") != content || sh.revisionRows() != rows {
			t.Errorf("the content or its history changed, after %d kills", kills)
		}
		if info, err := os.Stat(filepath.Join(sh.dir, "data", "imprint.db")); err != nil || info.Size() > 700<<10 {
			t.Errorf("the space was not given back: %v, %v", info, err)
		}
		t.Logf("%d kills", kills)
	}
}
