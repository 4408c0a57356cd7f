package db_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/migrations"
)

// upgraded opens a database that held some rows at schema 3.
func upgraded(t *testing.T, rows string) *office {
	t.Helper()
	o := newOffice(t)
	o.ok(o.store.Close())
	o.dir = t.TempDir()
	old, err := sql.Open("sqlite", filepath.Join(o.dir, db.FileName))
	o.ok(err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, old, migrations.Files)
	o.ok(err)
	_, err = provider.UpTo(t.Context(), 3)
	o.ok(err)
	_, err = old.Exec(rows)
	o.ok(err)
	o.ok(old.Close())
	o.open()
	return o
}

func TestOlderDatabaseIsBackedUpAndMigrated(t *testing.T) {
	o := upgraded(t, `SELECT 1`)
	o.tab("anna", o.addService()).save("name.en", "After the upgrade")
	_, err := os.Stat(filepath.Join(o.store.BackupDir(), "before-migration-20270101-120000.db.gz"))
	o.ok(err)
}

func TestUpgradeHoldsWhatWasNotMeantToGoOut(t *testing.T) {
	o := upgraded(t, `
		INSERT INTO users (id, email, name, role, language, created_at) VALUES (1, 'anna@example.com', 'Anna', 'admin', 'en', 0);
		WITH saves (id, item, action, title) AS (VALUES
			(1, 'page-edited', 'import.apply', 'Old'), (2, 'page-edited', 'content.edit', 'New'),
			(3, 'page-undone', 'import.apply', 'Old'), (4, 'page-undone', 'content.edit', 'Wrong'),
			(5, 'page-created', 'content.create', 'Secret'), (6, 'page-imported', 'import.apply', 'From a script'),
			(7, 'page-waiting', 'import.apply', 'Later'), (8, 'page-paused', 'import.apply', 'Later'),
			(9, 'page-binned', 'import.apply', 'Gone'), (10, 'page-binned', 'content.delete', ''))
		INSERT INTO revisions SELECT id, item, action, 'anna@example.com', 0, title,
			json_object('id', item, 'values', json_object('title.en', title, 'body.en', ''), 'deleted', json(iif(title = '', 'true', 'false'))) FROM saves;
		INSERT INTO items VALUES ('page-edited', 2, 0, 1, 0), ('page-undone', 4, 0, 3, 1), ('page-created', 5, 0, NULL, 0),
			('page-imported', 6, 0, NULL, 0), ('page-waiting', 7, 0, NULL, 0), ('page-paused', 8, 0, NULL, 0), ('page-binned', 10, 1, NULL, 0);
		INSERT INTO schedules VALUES (1, 0, 'waiting', 1, '', '[{"item": "page-waiting", "from": 0, "to": 7}]', NULL),
			(2, 0, 'paused', 1, '', '[{"item": "page-paused", "from": 0, "to": 8}]', NULL)`)

	state := o.state()
	for id, want := range map[model.ItemID]model.Readiness{
		"page-edited": "ready", "page-imported": "ready", "page-undone": "held", "page-created": "held", "page-waiting": "scheduled", "page-paused": "held",
	} {
		if got := state.Readiness(id); got != want {
			t.Errorf("%s is %s, want %s", id, got, want)
		}
	}
	if title := state.Named("page-binned").Title(model.English).Error(); title != "Gone" {
		t.Errorf("the page in the bin is called %q", title)
	}
	o.tab("anna", "page-undone").save("title.en", "Right")
	if got := o.state().Readiness("page-undone"); got != model.ReadinessReady {
		t.Errorf("the corrected page is %s", got)
	}
}

func TestUpgradeMarksTheReleasesThatWereRolledBack(t *testing.T) {
	// The pointer goes back from 2 to 1. Later, 5 is a rollback from 4 to the content of 3.
	o := upgraded(t, `
		WITH made (n, note) AS (VALUES (1, ''), (2, ''), (3, ''), (4, ''), (5, 'Rollback to release 3'))
		INSERT INTO releases SELECT n, n, n, '', 'anna@example.com', note, 0, '[]', x'' FROM made;
		WITH writes (id, n, action) AS (VALUES (1, 1, 'publish'), (2, 2, 'publish'), (3, 1, 'rollback'), (4, 3, 'publish'), (5, 4, 'publish'), (6, 5, 'rollback'))
		INSERT INTO pointer_writes SELECT id, n, id, '', json_object('action', 'release.' || action), 1, NULL, NULL FROM writes`)

	for number, want := range map[int]model.Release{1: {}, 2: {Follows: 1, RolledBack: true}, 3: {Follows: 1}, 4: {Follows: 3, RolledBack: true}, 5: {Follows: 4}} {
		got, err := o.store.Release(t.Context(), number)
		o.ok(err)
		if got.Follows != want.Follows || got.RolledBack != want.RolledBack {
			t.Errorf("release %d follows %d, and is rolled back: %t", number, got.Follows, got.RolledBack)
		}
	}
}

func TestUpgradeTellsAResetFromAnInvitation(t *testing.T) {
	o := upgraded(t, `
		INSERT INTO users (id, email, name, role, language, created_at) VALUES (1, 'reset@example.com', '', 'admin', 'en', 0), (2, 'new@example.com', '', 'editor', 'en', 0);
		INSERT INTO audit_log VALUES (1, 0, 'reset@example.com', '', 'sign-in.success', '', '')`)

	for id, joined := range map[int64]bool{1: true, 2: false} {
		user, err := o.store.User(t.Context(), id)
		o.ok(err)
		if user.Joined != joined {
			t.Errorf("%s has joined: %t", user.Email, user.Joined)
		}
	}
}

func TestUpgradeTakesOutOfSchedulesWhatWasTakenBackOrIsLive(t *testing.T) {
	o := upgraded(t, `
		INSERT INTO users (id, email, name, role, language, created_at) VALUES (1, 'anna@example.com', 'Anna', 'admin', 'en', 0);
		WITH saves (id, item, action, title) AS (VALUES
			(1, 'page-binned', 'content.create', 'Secret'), (2, 'page-binned', 'content.delete', ''),
			(3, 'page-discarded', 'import.apply', 'Old'), (4, 'page-discarded', 'content.edit', 'New'), (5, 'page-discarded', 'content.discard', 'Old'),
			(6, 'page-early', 'import.apply', 'Out'), (7, 'page-edited', 'import.apply', 'Later'), (8, 'page-edited', 'content.edit', 'Later still'))
		INSERT INTO revisions SELECT id, item, action, 'anna@example.com', 0, title,
			json_object('id', item, 'values', json_object('title.en', title), 'deleted', json(iif(title = '', 'true', 'false'))) FROM saves;
		INSERT INTO items VALUES ('page-binned', 2, 1, NULL, 0), ('page-discarded', 5, 0, 3, 0), ('page-early', 6, 0, 6, 0), ('page-edited', 8, 0, NULL, 0);
		INSERT INTO schedules VALUES (1, 0, 'waiting', 1, '', '[{"item": "page-binned", "from": 0, "to": 1}]', NULL), (2, 0, 'waiting', 1, '',
			'[{"item": "page-discarded", "from": 3, "to": 4}, {"item": "page-early", "from": 0, "to": 6}, {"item": "page-edited", "from": 0, "to": 7}]', NULL)`)

	schedules, err := o.store.Schedules(t.Context())
	o.ok(err)
	if len(schedules) != 1 || !slices.Equal(schedules[0].Changes, []model.Change{{Item: "page-edited", To: 7}}) {
		t.Errorf("the schedules are %v", schedules)
	}
}
