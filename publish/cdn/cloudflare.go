package cdn

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

const (
	cloudflareAPI = "https://api.cloudflare.com/client/v4"
	filesPerCall  = 100
)

// purgeCloudflare makes one call, since the free plan allows five a minute. When the
// files do not fit in it, it purges the site's host, which spares the rest of the zone.
func (c Config) purgeCloudflare(ctx context.Context, baseURL string, paths []string) error {
	if paths != nil && len(paths) == 0 {
		return nil
	}
	what := map[string][]string{"files": escapePaths(baseURL, paths)}
	if paths == nil || len(paths) > filesPerCall {
		base, err := url.Parse(baseURL)
		if err != nil {
			return fmt.Errorf("purge Cloudflare: %w", err)
		}
		what = map[string][]string{"hosts": {base.Hostname()}}
	}
	body, _ := json.Marshal(what) // Strings always encode.
	address := strings.TrimRight(cmp.Or(c.CloudflareAPI, cloudflareAPI), "/") + "/zones/" + c.CloudflareZone + "/purge_cache"
	token := *c.CloudflareToken.value
	got, err := send(ctx, http.MethodPost, address, http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}, body)
	if err != nil {
		return fmt.Errorf("purge Cloudflare: %w; check the network, then retry", err)
	}

	var result struct {
		Success bool
		Errors  []struct{ Message string }
	}
	if json.Unmarshal(got.body, &result) == nil && result.Success && got.status == http.StatusOK {
		return nil
	}
	said := "no success"
	if len(result.Errors) > 0 {
		said = strings.ReplaceAll(result.Errors[0].Message, token, hidden)
	}
	return fmt.Errorf("purge Cloudflare: it answered %d, %.200q; %s", got.status, said, cloudflareFix(got.status))
}

func cloudflareFix(status int) string {
	switch {
	case status == http.StatusTooManyRequests:
		return "the free plan allows five purges a minute, so retry in a minute"
	case status >= http.StatusInternalServerError:
		return "retry in a minute"
	}
	return "check the zone's ID, and that " + CloudflareTokenVariable + " has the Cache Purge permission for it"
}
