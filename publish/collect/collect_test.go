package collect_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/collect"
)

// Each call to the store fails in turn, once before it is carried out and once after.
func TestAFaultAtEveryStepLosesNothingAndDuplicatesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var names, setAside []string
	for _, lands := range []bool{false, true} {
		for step, reached := int64(1), true; reached; step++ {
			junk := fmt.Sprintf("enquiry-junk-%03d", len(setAside))
			s.ok(s.inbox.Bucket.Put(t.Context(), junk, []byte("junk"), bucket.Meta{}))
			setAside = append(setAside, "unreadable/"+junk)
			s.inbox.lands = lands
			s.inbox.until.Store(step)
			for range 2 {
				names = append(names, fmt.Sprint("visitor ", len(names)))
				// Someone who is told that it failed sends it again.
				if status := s.send(names[len(names)-1]); status == http.StatusServiceUnavailable {
					s.send(names[len(names)-1])
				}
			}
			s.read("/en/", "GPTBot")
			_, _ = s.edge.HandIn(t.Context()), s.Collect(t.Context())
			reached = s.inbox.until.Swap(0) <= 0

			s.handInAndCollect()
			s.wantNames(names...)
			s.wantInbox(setAside...)
			if counted := s.total(); counted != len(setAside) || t.Failed() {
				t.Fatalf("counted %d of %d after a fault at step %d", counted, len(setAside), step)
			}
		}
	}
	if len(setAside) < 2*13 || s.State().SetAside != len(setAside) {
		t.Errorf("only %d steps were tried, and %d objects are said to be set aside", len(setAside), s.State().SetAside)
	}
}

func TestADoubleClickIsOneEnquiryAndALaterRepeatAnother(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.send("Ola")
	s.send("Ola")
	s.ok(s.Collect(t.Context()))
	s.send("Ola")
	s.send("Ola", "message", "One more thing")
	s.ok(s.Collect(t.Context()))
	s.wantNames("Ola", "Ola")
	s.wait(2 * day)
	s.send("Ola")
	s.ok(s.Collect(t.Context()))
	s.wantNames("Ola", "Ola", "Ola")
}

func TestTwoCollectorsStoreEachObjectOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for range 40 {
		s.read("/en/", "GPTBot")
		s.ok(s.edge.HandIn(t.Context()))
	}
	var both sync.WaitGroup
	for range 2 {
		other := &collect.Collector{Store: s.Store, Publisher: s.Publisher, Inbox: s.inbox, Log: s.Log}
		both.Go(func() {
			if err := other.Collect(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	both.Wait()
	s.wantInbox()
	if s.total() != 40 {
		t.Errorf("counted %d", s.total())
	}
}

func TestAnErasedEnquiryStaysErasedWhenItsObjectCouldNotBeDeleted(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.send("Ola")
	s.inbox.until.Store(3) // After the listing and the read.
	if s.Collect(t.Context()) == nil || !s.State().Retry.Failing() {
		t.Fatal("the delete did not fail")
	}
	s.ok(s.Store.EraseEnquiries(t.Context(), model.CommandLine(), []db.SeenEnquiry{{ID: s.enquiries()[0].ID, Version: 1}}))
	s.ok(s.Collect(t.Context()))
	s.wantNames()
	s.wantInbox()
}

func TestWhatLooksLikeSpamIsKeptApartAndAnAttackThatIsQuotedIsNot(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.send("spam: trapped", "website", "https://example.net")
	s.send("spam: https://example.net")
	s.send("spam: forum", "message", "[URL=https://example.net]cheap[/URL]")
	s.send("new: scope", "answer1", strings.Repeat("https://shop.example.com/ ", 30), "message", `<a href="x"><script>alert(1)</script>`)
	s.send("new: \x1b[2Jterminal\r\nsteering")
	s.ok(s.Collect(t.Context()))
	for _, enquiry := range s.enquiries() {
		if !strings.HasPrefix(enquiry.Name, string(enquiry.State)) || strings.ContainsAny(enquiry.Name, "\x1b\n") {
			t.Errorf("%q is %s", enquiry.Name, enquiry.State)
		}
	}
	if len(s.enquiries()) != 5 {
		t.Errorf("kept %d", len(s.enquiries()))
	}
}

func TestErasingLeavesNoWordOnDisk(t *testing.T) {
	t.Parallel()
	s, random := newSite(t), rand.New(rand.NewPCG(1, 1))
	mark := func(i int) string { return fmt.Sprintf("secret%03dx", i) }
	for i := range 100 {
		s.skipped.Add(int64(2 * time.Minute)) // This keeps under the form's limit.
		s.send(mark(i), "message", strings.Repeat(mark(i)+" ", 1<<random.IntN(12)))
	}
	s.ok(s.Collect(t.Context()))
	enquiries := s.enquiries()
	random.Shuffle(len(enquiries), func(i, j int) { enquiries[i], enquiries[j] = enquiries[j], enquiries[i] })
	for _, enquiry := range enquiries[:80] {
		s.ok(s.Store.HandleEnquiries(t.Context(), model.CommandLine(), []db.SeenEnquiry{{ID: enquiry.ID, Version: 1}}, model.EnquiryDone, 0))
		s.ok(s.Store.EraseEnquiries(t.Context(), model.CommandLine(), []db.SeenEnquiry{{ID: enquiry.ID, Version: 2}}))
	}
	disk := s.onDisk()
	for i, enquiry := range enquiries {
		if strings.Contains(disk, enquiry.Name) != (i >= 80) {
			t.Errorf("%s, number %d to go, is on disk: %t", enquiry.Name, i, i < 80)
		}
	}
}

func TestAnEnquiryGoesAtItsAgeButNotByAWrongClock(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.send("the-first")
	s.ok(s.inbox.Put(t.Context(), "enquiry-junk", []byte("junk"), bucket.Meta{}))
	s.ok(s.inbox.Put(t.Context(), "notes.txt", []byte("Someone else's"), bucket.Meta{}))
	s.ok(s.Collect(t.Context()))
	s.wait(29 * day)
	s.send("the-second")
	s.ok(s.Sweep(t.Context()))
	s.ok(s.Collect(t.Context()))
	s.wantNames("the-first", "the-second")
	s.wantInbox("notes.txt", "unreadable/enquiry-junk")

	s.skipped.Add(int64(3000 * day))
	s.ok(s.Sweep(t.Context()))
	s.wantNames("the-first", "the-second")
	s.skipped.Add(int64(-3000 * day))

	s.wait(day + time.Hour)
	s.ok(s.Sweep(t.Context()))
	s.wantNames("the-second")
	s.wantInbox("notes.txt")
	if strings.Contains(s.onDisk(), "the-first") {
		t.Error("it is still on disk")
	}

	// One that waited for longer than it may be kept can still be seen.
	s.send("the-third")
	s.wait(40 * day)
	s.ok(s.Collect(t.Context()))
	s.ok(s.Sweep(t.Context()))
	s.wantNames("the-third")
}

func TestKeysThatCannotDeleteKeepNoEnquiryOut(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inbox.keeps = true
	for i := range 60 {
		s.send(fmt.Sprint("visitor ", i))
	}
	if err := s.Collect(t.Context()); err == nil || len(s.enquiries()) != 60 {
		t.Errorf("stored %d, and got %v", len(s.enquiries()), err)
	}
}

func TestAnEnquiryThatAWrongClockDatedIsKeptForItsTime(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for name, offset := range map[string]time.Duration{"slow": -3000 * day, "fast": 3000 * day} {
		s.skipped.Store(int64(offset))
		s.send(name)
		s.ok(s.Collect(t.Context()))
	}
	s.skipped.Store(0)
	s.ok(s.Sweep(t.Context()))
	s.wait(29 * day)
	s.ok(s.Sweep(t.Context()))
	s.wantNames("fast", "slow")
	s.wait(2 * day)
	s.ok(s.Sweep(t.Context()))
	s.wantNames()
}

func TestARollbackErasesNothingAndSpamGoesSooner(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.publish(`{"format": 1, "settings": {"enquiries": {"enabled": true, "keepDays": 700}}}`)
	s.send("real")
	s.send("spam", "website", "x")
	s.ok(s.Collect(t.Context()))
	s.wait(40 * day)
	_, err := s.Publisher.Rollback(t.Context(), 2, publish.Request{Actor: model.CommandLine()})
	s.ok(err)
	s.ok(s.Sweep(t.Context()))
	s.wantNames("real")
}

func TestARestoredBackupOpensWhatWaitsAndWhatAnotherDatabaseSetAside(t *testing.T) {
	t.Parallel()
	s, backup := newSite(t), filepath.Join(t.TempDir(), "backup.db")
	s.ok(s.Store.Backup(t.Context(), backup))
	s.send("Set aside")
	s.ok(s.Store.Close())

	s.dir = t.TempDir()
	s.start()
	s.ok(s.Collect(t.Context()))
	s.wantNames()
	if s.State().SetAside != 1 {
		t.Errorf("got %+v", s.State())
	}
	s.ok(s.Store.Close())

	s.send("Waiting")
	_, err := db.Restore(t.Context(), s.dir, backup, s.now())
	s.ok(err)
	s.start()
	s.ok(s.Collect(t.Context()))
	s.wantNames("Set aside", "Waiting")
	s.wantInbox()
}
