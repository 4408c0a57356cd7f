package collect_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/inbox"
)

func (s *site) counts() []inbox.Count {
	s.Helper()
	counts, err := s.Store.Counts(s.Context())
	s.ok(err)
	return counts
}

func (s *site) total() (total int) {
	for _, count := range s.counts() {
		total += count.Count
	}
	return total
}

func TestAHundredThousandRequestsAreCountedExactly(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const webKit = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko"
	readers := [][2]string{
		{"GPTBot", webKit + "; compatible; GPTBot/1.3; +https://openai.com/gptbot)"},
		{"ChatGPT-User", webKit + "); compatible; ChatGPT-User/1.0; +https://openai.com/bot"},
		{"OAI-SearchBot", webKit + ") Chrome/131.0.0.0 Safari/537.36; compatible; OAI-SearchBot/1.3; +https://openai.com/searchbot"},
		{"ClaudeBot", webKit + "; compatible; ClaudeBot/1.0; +claudebot@anthropic.com)"},
		{"Claude-User", webKit + "; compatible; Claude-User/1.0; +Claude-User@anthropic.com)"},
		{"PerplexityBot", webKit + "; compatible; PerplexityBot/1.0)"},
		{"browser", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"},
		{"browser", "Mozilla/5.0 (Linux; Android 13; CUBOT X70) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"},
		{"other", webKit + ") HeadlessChrome/140.0.0.0 Safari/537.36"},
		{"other", "python-requests/2.32"},
		{"other", ""},
	}
	statuses := map[string]int{"/en/": 200, "/pl/index.md": 200, "/llms.txt": 200, "/api/v1/services.json": 200, "/": 302, "/en/contact": 301, "/gone": 404}
	paths, want, random := slices.Sorted(maps.Keys(statuses)), map[inbox.Visit]int{}, rand.New(rand.NewPCG(1, 1))
	var clients sync.WaitGroup
	for range 4 {
		var requests [][2]string
		for range 25_000 {
			reader, path := readers[random.IntN(len(readers))], paths[random.IntN(len(paths))]
			want[inbox.Visit{Day: s.now().UTC().Format(time.DateOnly), Path: path, Status: statuses[path], Reader: reader[0]}]++
			requests = append(requests, [2]string{path, reader[1]})
		}
		clients.Go(func() {
			for i, request := range requests {
				s.read(request[0], request[1])
				if i%5000 == 0 {
					_, _ = s.edge.HandIn(t.Context()), s.Collect(t.Context())
				}
			}
		})
	}
	clients.Wait()
	s.handInAndCollect()
	got := map[inbox.Visit]int{}
	for _, count := range s.counts() {
		got[count.Visit] = count.Count
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestMadeUpPathsFillNoTableAndHideNoRealOne(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for round := range 3 {
		for i := range 1500 {
			s.read(fmt.Sprintf("/scan/%d/%d", round, i), "curl/8")
		}
		s.handInAndCollect()
	}
	s.read("/old-offer", "Mozilla/5.0")
	s.handInAndCollect()
	missing, err := s.Store.MissingPaths(t.Context(), "")
	s.ok(err)
	if rows := len(s.counts()); rows > 501 || s.total() != 4501 || missing[0].Path != "/old-offer" {
		t.Errorf("got %d rows for %d requests, and first %v", rows, s.total(), missing[0])
	}
}

func TestOldCountsAreRolledUpAndKeepTheirSum(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const steps = 200
	for i := range steps {
		s.wait(4 * day)
		s.read("/en/", "GPTBot")
		s.read(fmt.Sprint("/missing-", i), "GPTBot")
		s.handInAndCollect()
		if i%20 == 19 {
			s.ok(s.Sweep(t.Context()))
		}
	}
	from := func(days int) string { return s.now().UTC().AddDate(0, 0, -days).Format(time.DateOnly) }
	for _, c := range s.counts() {
		isDay, named := len(c.Day) == len(time.DateOnly), c.Path != inbox.OtherPaths
		switch {
		case c.Day >= from(90) && (!isDay || !named),
			c.Day < from(124) && (isDay || strings.HasPrefix(c.Path, "/missing")),
			c.Day >= from(366) && c.Status == 200 && !named,
			c.Day < from(460) && named:
			t.Errorf("got %+v on %s", c, from(0))
		}
	}
	if s.total() != 2*steps {
		t.Errorf("the sum is %d", s.total())
	}
}
