package db

import (
	"context"
	"net/http"
	"time"

	"github.com/imprint-cms/imprint/publish/inbox"
)

const (
	// maxMissingRows is how many rows of one day may name a missing path. The least asked for give way.
	maxMissingRows = 500
	// Counts are by day for at least this long, then by month, and at last by month without their paths.
	dailyCountDays  = 92
	pathCountMonths = 13

	monthLayout = "2006-01"
)

// isRead picks the answers that gave a reader something, or told it that its copy is current.
const isRead = `status IN (200, 206, 304)`

const addToCount = ` ON CONFLICT DO UPDATE SET count = count + excluded.count`

func (tx *tx) addCounts(counts []inbox.Count) error {
	if len(counts) == 0 {
		return nil
	}
	const incoming = `WITH incoming AS (
		SELECT value ->> 'status' AS status, value ->> 'day' AS day, value ->> 'path' AS path,
			value ->> 'reader' AS reader, ifnull(value ->> 'sentBy', '') AS sent_by, value ->> 'count' AS count
		FROM json_each(?)) `
	rows := toJSON(counts)
	const toCounts = `INSERT INTO reader_counts SELECT * FROM incoming WHERE true`
	if err := tx.exec(incoming+toCounts+addToCount, rows); err != nil {
		return err
	}
	const toTotals = `INSERT INTO reader_totals SELECT day, reader, sent_by, count FROM incoming WHERE ` + isRead
	if err := tx.exec(incoming+toTotals+addToCount, rows); err != nil {
		return err
	}
	trimmed := map[string]bool{}
	for _, count := range counts {
		if count.Status != http.StatusNotFound || trimmed[count.Day] {
			continue
		}
		trimmed[count.Day] = true
		// Scanners ask for most of these, and mostly under no name.
		err := tx.fold(`day`, `?1`, `(status, day, path, reader, sent_by) IN (
			SELECT status, day, path, reader, sent_by FROM reader_counts
			WHERE status = 404 AND day = ?2 AND path != ?1 ORDER BY reader = ?3, count DESC, path LIMIT -1 OFFSET ?4)`,
			inbox.OtherPaths, count.Day, inbox.Other, maxMissingRows)
		if err != nil {
			return err
		}
	}
	return nil
}

// fold adds some rows' counts to those with a coarser day or path, given in SQL, and deletes them.
func (tx *tx) fold(day, path, which string, args ...any) error {
	err := tx.exec(`INSERT INTO reader_counts SELECT status, `+day+`, `+path+`, reader, sent_by, sum(count)
		FROM reader_counts WHERE `+which+` GROUP BY 1, 2, 3, 4, 5`+addToCount, args...)
	if err != nil {
		return err
	}
	return tx.exec(`DELETE FROM reader_counts WHERE `+which, args...)
}

// RollUpCounts makes old counts coarser. Their sum stays the same.
func (s *Store) RollUpCounts(ctx context.Context) error {
	return s.write(ctx, func(tx *tx) error {
		now := tx.now.UTC()
		byDayFrom := now.AddDate(0, 0, -dailyCountDays).Format(monthLayout)
		withPathsFrom := time.Date(now.Year(), now.Month()-pathCountMonths, 1, 0, 0, 0, 0, time.UTC).Format(monthLayout)
		err := tx.fold(`substr(day, 1, 7)`, `iif(status = 404, ?1, path)`, `length(day) > 7 AND day < ?2`,
			inbox.OtherPaths, byDayFrom)
		if err != nil {
			return err
		}
		if err := tx.fold(`day`, `?1`, `path != ?1 AND day < ?2`, inbox.OtherPaths, withPathsFrom); err != nil {
			return err
		}
		return tx.exec(`DELETE FROM reader_totals WHERE day < ?`, withPathsFrom)
	})
}

func countColumns(c *inbox.Count) []any {
	return []any{&c.Day, &c.Path, &c.Status, &c.Reader, &c.SentBy, &c.Count}
}

func (s *Store) counts(ctx context.Context, query string, args ...any) ([]inbox.Count, error) {
	return read(ctx, s, func(tx *tx) ([]inbox.Count, error) { return all(tx, countColumns, query, args...) })
}

// Counts lists every count, in order. The Day of one that has been rolled up is YYYY-MM.
func (s *Store) Counts(ctx context.Context) ([]inbox.Count, error) {
	return s.counts(ctx, `SELECT day, path, status, reader, sent_by, count FROM reader_counts ORDER BY 1, 2, 3, 4, 5`)
}

// ReadsByDay adds up the reads from a day or a month on, by Day, Reader and SentBy. With paths, it takes only theirs.
func (s *Store) ReadsByDay(ctx context.Context, from string, paths []string) ([]inbox.Count, error) {
	if len(paths) == 0 {
		return s.counts(ctx, `SELECT day, '', 0, reader, sent_by, count FROM reader_totals WHERE day >= ?`, from)
	}
	return s.counts(ctx, `SELECT day, '', 0, reader, sent_by, sum(count) FROM reader_counts
		WHERE `+isRead+` AND day >= ? AND path IN (SELECT value FROM json_each(?))
		GROUP BY 1, 4, 5`, from, toJSON(paths))
}

// ReadsByPath adds up some readers' reads from a day or a month on, by Path.
func (s *Store) ReadsByPath(ctx context.Context, from string, readers []string) ([]inbox.Count, error) {
	return s.counts(ctx, `SELECT '', path, 0, '', '', sum(count) FROM reader_counts
		WHERE `+isRead+` AND day >= ? AND +reader IN (SELECT value FROM json_each(?))
		GROUP BY path`, from, toJSON(readers))
}

// SentVisits adds up the visits that assistants sent from a day or a month on, by Path, the most first.
func (s *Store) SentVisits(ctx context.Context, from string) ([]inbox.Count, error) {
	return s.counts(ctx, `SELECT '', path, 0, '', '', sum(count) FROM reader_counts
		INDEXED BY reader_counts_that_were_sent
		WHERE `+isRead+` AND day >= ? AND sent_by != '' GROUP BY path ORDER BY 6 DESC, path`, from)
}

// MissingPaths adds up the answers of 404 from a day or a month on, by Path, the most first.
// Those that only unnamed programs asked for come last, and have the Reader inbox.Other.
func (s *Store) MissingPaths(ctx context.Context, from string) ([]inbox.Count, error) {
	return s.counts(ctx, `SELECT max(day), path, 404, iif(min(reader = ?3), ?3, ''), '', sum(count) FROM reader_counts
		WHERE status = 404 AND day >= ?1 AND path != ?2
		GROUP BY path ORDER BY 4, 6 DESC, path`, from, inbox.OtherPaths, inbox.Other)
}

// ReadsUnder adds up the reads below a folder from a day on, by Reader, the most first. Day is each one's last.
func (s *Store) ReadsUnder(ctx context.Context, from, folder string) ([]inbox.Count, error) {
	return s.counts(ctx, `SELECT max(day), '', 0, reader, '', sum(count) FROM reader_counts
		WHERE `+isRead+` AND day IN (SELECT day FROM reader_totals WHERE day >= ?1)
			AND path >= ?2 AND path < ?2 || char(0x10FFFF)
		GROUP BY reader ORDER BY 6 DESC, reader`, from, folder)
}
