//go:build linux

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/backup"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

const (
	yearsPages     = 300
	yearsPublishes = 1000
	savesEach      = 20
	fiveYears      = 5 * 365 * 24 * time.Hour
	pruneStep      = 20
	keptBackups    = 14
	// rollbackStep picks the releases that are really rolled back to. All are read.
	rollbackStep = 50
)

// simulation is a site's store and publisher in this process, on a clock that the benchmark moves.
type simulation struct {
	*bench
	now       time.Time
	store     *db.Store
	publisher *publish.Publisher
	random    *rand.Rand
	// saved holds the digest of what each save acknowledged.
	saved map[model.RevisionID]string
}

func (b *bench) simulate(name string, pages []page, work func(*simulation) error) error {
	data, err := b.newSite(name, pages)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 5))
	s := &simulation{bench: b, now: time.Now(), random: random, saved: map[model.RevisionID]string{}}
	s.store, err = db.Open(b.ctx, data, db.Options{Now: func() time.Time { return s.now }})
	if err != nil {
		return err
	}
	s.publisher, err = publish.New(b.ctx, s.store, publish.Config{EdgeURL: "http://127.0.0.1"})
	if err == nil {
		err = work(s)
	}
	return errors.Join(err, s.store.Close())
}

func (b *bench) years() error {
	printHeader("Use", "Database", "Backups", "Bucket", "Revisions read back", "Releases read; rolled back to")
	if err := b.simulate("years", plainSite.pages(yearsPages), (*simulation).fiveYears); err != nil {
		return err
	}
	long := makePage(0, 1)
	for number := 1; len(long.Body[model.English]) < 100_000; number++ {
		for lang, body := range makePage(number, 1).Body {
			long.Body[lang] += "\n" + body
		}
	}
	return b.simulate("long-page", []page{long}, (*simulation).longPage)
}

func (s *simulation) pageIDs() ([]model.ItemID, error) {
	state, err := s.store.State(s.ctx)
	if err != nil {
		return nil, err
	}
	var ids []model.ItemID
	for _, it := range state.Drafts.Items(model.KindPage) {
		if strings.HasPrefix(it.Handle(), "page-") {
			ids = append(ids, it.ID)
		}
	}
	return ids, nil
}

// autosave types a few words at the end of some paragraph.
func (s *simulation) autosave(id model.ItemID) error {
	s.now = s.now.Add(5 * time.Second)
	saved, err := s.store.Update(s.ctx, model.CommandLine(), id, func(it model.Item) (model.Item, error) {
		before := it.Clone()
		body := it.Values["body.en"]
		from := s.random.IntN(len(body))
		at := from + strings.Index(body[from:]+"\n\n- ", "\n\n- ")
		it.Values["body.en"] = body[:at] + fmt.Sprintf(" Finding %x is fixed.", s.random.Uint32()) + body[at:]
		it.TrackStale(before, before)
		return it, nil
	})
	s.saved[saved.ID] = saved.Item.Digest()
	return err
}

func (s *simulation) fiveYears() error {
	ids, err := s.pageIDs()
	if err != nil {
		return err
	}
	backups := &backup.Keeper{Store: s.store, Keep: keptBackups}
	for number := range yearsPublishes {
		id := ids[s.random.IntN(len(ids))]
		for range savesEach {
			if err := s.autosave(id); err != nil {
				return err
			}
		}
		request := publish.Request{Actor: model.CommandLine(), Approve: (*model.State).Changes}
		if _, err := s.publisher.Publish(s.ctx, request); err != nil {
			return err
		}
		s.now = s.now.Add(fiveYears / yearsPublishes)
		// Skipping some prunes, and the backups that would be deleted again, saves time and changes no final size.
		err := s.publisher.Tick(s.ctx)
		if (number+1)%pruneStep == 0 {
			err = errors.Join(err, s.publisher.PruneDaily(s.ctx))
		}
		if number >= yearsPublishes-keptBackups {
			err = errors.Join(err, backups.Tick(s.ctx))
		}
		if err != nil {
			return err
		}
	}
	sizes := []string{
		megabytes(s.store.Disk().Database),
		megabytes(folderBytes(s.store.BackupDir())),
		megabytes(folderBytes(filepath.Join(s.store.Dir(), "bucket"))),
	}
	if err := s.readEverySave(); err != nil {
		return err
	}
	releases, rollbacks, err := s.bringReleasesBack()
	if err == nil {
		broughtBack := fmt.Sprintf("%d; %d", releases, rollbacks)
		printRow("Five years", sizes[0], sizes[1], sizes[2], fmt.Sprint(len(s.saved)), broughtBack)
	}
	return err
}

func (s *simulation) longPage() error {
	const saves = 2000
	ids, err := s.pageIDs()
	if err != nil {
		return err
	}
	before := s.store.Disk().Database
	for range saves {
		if err := s.autosave(ids[0]); err != nil {
			return err
		}
	}
	grown := s.store.Disk().Database - before
	if err := s.readEverySave(); err != nil {
		return err
	}
	title := fmt.Sprintf("%d autosaves of a 100 KB page", saves)
	printRow(title, megabytes(grown)+" more", "", "", fmt.Sprint(len(s.saved)), "")
	return nil
}

func (s *simulation) readEverySave() error {
	for id, digest := range s.saved {
		found, err := s.store.Revisions(s.ctx, []model.RevisionID{id})
		if err != nil || found[id].Item.Digest() != digest {
			return errors.Join(fmt.Errorf("revision %d is not what was saved", id), err)
		}
	}
	return nil
}

func (s *simulation) bringReleasesBack() (read, rolledBack int, err error) {
	releases, err := s.store.Releases(s.ctx, 0, -1)
	if err != nil {
		return 0, 0, err
	}
	for _, r := range releases {
		snapshot, snapshotErr := s.store.ReleaseSnapshot(s.ctx, r)
		_, ledgerErr := s.publisher.Ledger(s.ctx, r)
		if err := errors.Join(snapshotErr, ledgerErr); err != nil {
			return 0, 0, err
		}
		if r.Number%rollbackStep != 1 {
			continue
		}
		_, rollbackErr := s.publisher.Rollback(s.ctx, r.Number, publish.Request{Actor: model.CommandLine()})
		state, stateErr := s.store.State(s.ctx)
		if err := errors.Join(rollbackErr, stateErr); err != nil || len(model.Differing(state.Live, snapshot)) > 0 {
			return 0, 0, errors.Join(fmt.Errorf("release %d did not come back", r.Number), err)
		}
		rolledBack++
	}
	report, err := s.publisher.Check(s.ctx, nil)
	if err == nil && len(report.Damage) > 0 {
		err = errors.New(report.Damage[0])
	}
	return len(releases), rolledBack, err
}

func folderBytes(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error { // A folder that is absent is empty.
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20)) }
