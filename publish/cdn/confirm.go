package cdn

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	// proofPath holds the release's time, so no two releases share its bytes.
	proofPath = "/api/index.json"
	// slowestPoll is 120 requests an hour, a fifth of the fair-use ceiling.
	slowestPoll = 30 * time.Second
)

// Confirm waits until the site serves the release, or ctx ends. It asks as any client would, with
// nothing to get past a cache. The pause starts at every and grows. Its error says what it saw last.
func Confirm(
	ctx context.Context, baseURL string, id release.Hash, manifest *release.Manifest, every time.Duration,
) error {
	address := strings.TrimRight(baseURL, "/") + proofPath
	proof, _ := manifest.Route(proofPath)
	if every <= 0 {
		every = time.Second
	}
	longest := max(every, slowestPoll)
	if policy := manifest.Metering; policy != nil && policy.Limit > 0 {
		longest = max(longest, 5*time.Duration(policy.WindowSeconds)*time.Second/time.Duration(policy.Limit))
	}

	seen := model.Say("%s did not answer in time. Check the base URL and its DNS record.", address)
	for pause := every; ; pause = min(pause+pause/2, longest) {
		got, err := send(ctx, http.MethodGet, address, http.Header{"Accept": {"application/json"}}, nil)
		if err == nil {
			seen = got.mismatch(address, id, proof.Blob)
			if seen.IsZero() {
				return nil
			}
		} else if ctx.Err() == nil {
			seen = unreachable(address, err)
		}
		select {
		case <-time.After(max(pause, got.retryAfter())):
		case <-ctx.Done():
			return seen
		}
	}
}

// mismatch says why an answer is not the release. It is zero when it is.
func (a answer) mismatch(address string, id, proof release.Hash) model.Message {
	served := release.Hash(a.header.Get(release.IDHeader))
	switch {
	case a.status/100 == 3:
		return model.Say("%s redirects to %.200q. Make the base URL the address that the site is served at.", address, a.header.Get("Location"))
	case a.status == http.StatusUnauthorized, a.status == http.StatusForbidden:
		return model.Say("%s answers %d. Turn off the CDN's rules against bots and scripts, which shut out agents too.", address, a.status)
	case a.status == http.StatusTooManyRequests:
		return model.Say("%s answers 429, as this machine has used up its requests. Retry later.", address)
	case a.status != http.StatusOK:
		return model.Say("%s answers %d. Check that the base URL leads to an edge on this bucket, or to its plain copy.", address, a.status)
	case served == id, served == "" && release.Sum(a.body) == proof:
		return model.Message{}
	case served.Valid():
		return model.Say("%s still serves release %s. Wait a minute for caches, or check that the edge reads this bucket.", address, served.Short())
	}
	return model.Say("%s serves another document than this release's. Wait a minute for caches, or check that the plain copy reaches the host.", address)
}

func (a answer) retryAfter() time.Duration {
	value := a.header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if moment, err := http.ParseTime(value); err == nil {
		return time.Until(moment)
	}
	return 0
}

func unreachable(address string, cause error) model.Message {
	return model.Say("%s cannot be reached. Check the base URL, its DNS record and that the site is running. The details: %s", address, cause.Error())
}
