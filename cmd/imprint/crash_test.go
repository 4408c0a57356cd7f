package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
	"github.com/imprint-cms/imprint/publish/testenv"
)

var (
	crashKills = flag.Int("kills", 14, "how many times the crash test kills the program")
	crashSeed  = flag.Uint64("kill-seed", 1, "the seed that picks the crash test's moments")
)

// A change to one of these files shows that an operation has reached a step. All but the journal are in the bucket.
const (
	stepBegun     = "" // No file: the kill comes at any time from the start.
	stepCommit    = "data/imprint.db-wal"
	stepBlobs     = "blobs"
	stepManifests = "releases"
	stepPointer   = "." // The pointer's temporary file appears here.
	stepMoved     = "live.json"
)

// victim is an operation that is ready to run. The company's name stands for all content.
type victim struct {
	// run returns nil once the operation is acknowledged. Ending ctx kills its process.
	run func(ctx context.Context) error
	// draft and live are the names that it leads to; an empty one must not change.
	draft, live string
}

type crashKind struct {
	name    string
	steps   []string
	prepare func(*crashSite) victim
}

func crashKinds() []crashKind {
	saving := []string{stepBegun, stepCommit, stepCommit}
	publishing := []string{stepBegun, stepBlobs, stepCommit, stepManifests, stepPointer, stepMoved}
	rollingBack := []string{stepBegun, stepCommit, stepPointer, stepMoved}
	return []crashKind{
		{"serve: save", saving, (*crashSite).saveInOffice},
		{"serve: publish", publishing, (*crashSite).publishInOffice},
		{"serve: rollback", rollingBack, (*crashSite).rollBackInOffice},
		{"import", saving, (*crashSite).importByCommand},
		{"publish", publishing, (*crashSite).publishByCommand},
		{"rollback", rollingBack, (*crashSite).rollBackByCommand},
		{"prune", []string{stepBegun, stepManifests, stepBlobs}, (*crashSite).pruneByCommand},
	}
}

// For a longer run: go test ./cmd/imprint -run Killed -v -kills 200
func TestAKilledProgramLosesNoSaveAndBreaksNoRelease(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	t.Run("in a directory", func(t *testing.T) {
		t.Parallel()
		sh := newShell(t)
		dir := filepath.Join(sh.dir, "data", "bucket")
		testKills(t, newCrashSite(sh, dir, dir))
	})
	t.Run("in S3", func(t *testing.T) {
		t.Parallel()
		server := buckettest.StartS3(t)
		testKills(t, newCrashSite(newShell(t, server.Env...), server.URL, server.Dir))
	})
}

func testKills(t *testing.T, site *crashSite) {
	kinds := crashKinds()
	tallies := make([]struct{ kills, inside, writing int }, len(kinds))
	reader := site.startReader()
	for i := range *crashKills {
		kind, tally := kinds[i%len(kinds)], &tallies[i%len(kinds)]
		doomed, step := kind.prepare(site), kind.steps[site.random.IntN(len(kind.steps))]
		acknowledged, wrote := site.kill(doomed, step)
		tally.kills++
		if !acknowledged {
			tally.inside++
			if wrote {
				tally.writing++
			}
		}
		site.inspect(doomed, acknowledged)
		if t.Failed() {
			t.Fatalf("that was kill %d, in %s, at %q", i+1, kind.name, step)
		}
	}
	site.publishWhole()
	eventually(t, "the edge that never stopped has the last release", func() bool { return t.Failed() || reader.lastName() == site.live })
	for i, tally := range tallies {
		t.Logf("%-15s %3d kills, %3d before it was acknowledged, %3d of those after its first write", kinds[i].name, tally.kills, tally.inside, tally.writing)
	}
	t.Log(reader.stop())
}

type crashSite struct {
	*office
	random *rand.Rand
	names  int
	// bucket is as --bucket takes it, and bucketDir where its objects are on disk.
	bucket, bucketDir string
	// draft and live are the company's name, as last acknowledged or found.
	draft, live string
}

func newCrashSite(sh *shell, bucket, bucketDir string) *crashSite {
	site := &crashSite{
		office: sh.publishDemo("--bucket", bucket).addAdmin().openOffice().signIn(),
		random: rand.New(rand.NewPCG(*crashSeed, 0)), bucket: bucket, bucketDir: bucketDir,
	}
	site.publishWhole()
	site.publishWhole()
	return site
}

func (s *crashSite) newName() string {
	s.names++
	return fmt.Sprintf("Edition%05d", s.names)
}

func (s *crashSite) saveWhole() {
	s.draft = s.newName()
	s.must(s.renaming(s.draft)())
}

func (s *crashSite) publishWhole() {
	doomed := s.publishByCommand()
	s.must(doomed.run(s.t.Context()))
	s.live = doomed.live
}

func (s *crashSite) saveInOffice() victim {
	s.saveWhole()
	name := s.newName()
	return victim{run: s.inOffice(s.renaming(name)), draft: name}
}

func (s *crashSite) publishInOffice() victim {
	s.saveWhole()
	return victim{run: s.job("/publish", url.Values{"change": {s.formValue("/review", "change")}, "note": {s.draft}}), live: s.draft}
}

func (s *crashSite) rollBackInOffice() victim {
	target := s.earlierRelease()
	return victim{run: s.job(fmt.Sprintf("/releases/%d/rollback", target.Number), url.Values{}), live: target.Note}
}

func (s *crashSite) importByCommand() victim {
	name := s.newName()
	return victim{run: s.byCommand("import", s.write("renamed.json", strings.ReplaceAll(s.ok("export"), s.draft, name))), draft: name}
}

func (s *crashSite) publishByCommand() victim {
	s.saveWhole()
	return victim{run: s.byCommand("publish", "-m", s.draft), live: s.draft}
}

func (s *crashSite) rollBackByCommand() victim {
	target := s.earlierRelease()
	return victim{run: s.byCommand("rollback", strconv.Itoa(target.Number)), live: target.Note}
}

func (s *crashSite) pruneByCommand() victim {
	s.publishWhole() // Now there is something to delete.
	return victim{run: s.byCommand("prune", "--keep", "1")}
}

type listedRelease struct {
	Number   int
	ID, Note string
	Live     bool
}

func (s *shell) listReleases() (releases []listedRelease) {
	s.t.Helper()
	s.must(json.Unmarshal([]byte(s.ok("releases", "--json")), &releases))
	return releases
}

// earlierRelease is a recent one, whose note is its name. A prune may have taken it from the bucket.
func (s *crashSite) earlierRelease() listedRelease {
	releases := slices.DeleteFunc(s.listReleases(), func(r listedRelease) bool { return r.Note == s.live || !strings.HasPrefix(r.Note, "Edition") })
	return releases[s.random.IntN(min(len(releases), 2))]
}

func (s *crashSite) byCommand(args ...string) func(context.Context) error {
	return func(ctx context.Context) error {
		command := s.command(ctx, args...)
		output, err := command.CombinedOutput()
		if exit, ended := errors.AsType[*exec.ExitError](err); ended && exit.Exited() {
			return refusal{fmt.Errorf("imprint %v: %w\n%s", args, err, output)}
		}
		if command.ProcessState != nil && command.ProcessState.Success() {
			return nil
		}
		return err
	}
}

// inOffice kills the server in any case: the moment after an answer is a test too.
func (s *crashSite) inOffice(work func() error) func(context.Context) error {
	return func(ctx context.Context) error {
		server := s.server
		kill := func() { _ = server.command.Process.Kill() } // The second kill finds no process.
		defer context.AfterFunc(ctx, kill)()
		err := work()
		kill()
		<-server.ended
		return err
	}
}

// job posts a form that starts a publish or a rollback, and follows it to its result.
func (s *crashSite) job(path string, form url.Values) func(context.Context) error {
	return s.inOffice(func() error {
		at, screen, err := s.visit(path, form)
		for err == nil && strings.Contains(screen, `http-equiv="refresh"`) {
			time.Sleep(10 * time.Millisecond)
			at, screen, err = s.visit(at, nil)
		}
		if err == nil && !strings.Contains(screen, " is live") {
			return refusal{fmt.Errorf("%s ended at %s:\n%s", path, at, screen)}
		}
		return err
	})
}

// stamps says when each file was last written. An empty journal counts as none: opening the database makes one.
func (s *crashSite) stamps(files ...string) (stamps string) {
	for _, file := range files {
		dir := s.bucketDir
		if file == stepCommit {
			dir = s.dir
		}
		if info, err := os.Stat(filepath.Join(dir, file)); err == nil && (info.IsDir() || info.Size() > 0) {
			stamps += file + info.ModTime().String()
		}
	}
	return stamps
}

// kill runs an operation, and sends SIGKILL a seeded moment after it reaches a step. Following the
// steps finds the short ones, on a machine of any speed, where a delay alone would nearly always miss them.
func (s *crashSite) kill(doomed victim, step string) (acknowledged, wrote bool) {
	written := []string{stepCommit, stepBlobs, stepManifests, stepPointer}
	before, stepBefore := s.stamps(written...), s.stamps(step)
	longest := 2 * time.Millisecond
	if step == stepBegun {
		longest = 60 * time.Millisecond
	}
	// Squaring favours short delays.
	share := s.random.Float64()
	delay := time.Duration(share * share * float64(longest))

	ctx, kill := context.WithCancel(s.t.Context())
	defer kill()
	ended := make(chan error, 1)
	go func() { ended <- doomed.run(ctx) }()
	for step != stepBegun && len(ended) == 0 && s.stamps(step) == stepBefore {
		time.Sleep(50 * time.Microsecond)
	}
	time.Sleep(delay)
	kill()
	err := <-ended
	if _, refused := errors.AsType[refusal](err); refused {
		s.t.Fatal(err)
	}
	return err == nil, s.stamps(written...) != before
}

// inspect looks at what a kill left. The edge goes first, before anything could have mended the bucket.
func (s *crashSite) inspect(doomed victim, acknowledged bool) {
	s.letTheStoreFinish()
	id, live := s.readWithAColdEdge()
	serverFirst := s.random.IntN(2) == 0
	if serverFirst {
		s.reviveServer()
	}
	wantText(s.t, s.ok("check"), "All is well")
	s.reviveServer()

	settle := func(what, found, old, next string) string {
		next = cmp.Or(next, old)
		if found != next && (acknowledged || found != old) {
			s.t.Errorf("%s is %q; it was %q, on its way to %q (acknowledged: %t)", what, found, old, next, acknowledged)
		}
		return found
	}
	s.draft = settle("the draft", editionIn(s.ok("export")), s.draft, doomed.draft)
	s.live = settle("the live site", live, s.live, doomed.live)
	if !slices.ContainsFunc(s.listReleases(), func(r listedRelease) bool { return r.Live && r.ID == id }) {
		s.t.Errorf("the database does not know that %s is live", id)
	}
}

// letTheStoreFinish waits for a write that an S3 server had received before its sender was killed.
func (s *crashSite) letTheStoreFinish() {
	for last := ""; s.bucket != s.bucketDir && last != s.stamps(stepPointer, stepMoved); time.Sleep(200 * time.Millisecond) {
		last = s.stamps(stepPointer, stepMoved)
		// A busy store may not even start on that write during a pause, so a later request goes through it first.
		store := buckettest.Server{URL: s.bucket, Env: s.env}
		_, err := store.Open(s.t).Get(s.t.Context(), stepMoved)
		s.must(err)
	}
}

func (s *crashSite) reviveServer() {
	select {
	case <-s.server.ended:
		s.startServer()
	default:
	}
}
