package cdn

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

const cloudflareAPI = "https://api.cloudflare.com/client/v4"

// purgeCloudflare purges the site's host in one call, which spares the rest of the zone.
// A purge by address would miss the copies that were fetched with an Origin header.
func (c Config) purgeCloudflare(ctx context.Context, baseURL string, paths []string) error {
	if paths != nil && len(paths) == 0 {
		return nil
	}
	base, err := url.Parse(baseURL)
	if err != nil {
		return fmt.Errorf("purge Cloudflare: %w", err)
	}
	body, _ := json.Marshal(map[string][]string{"hosts": {base.Hostname()}}) // Strings always encode.
	api := strings.TrimRight(cmp.Or(c.CloudflareAPI, cloudflareAPI), "/")
	address := api + "/zones/" + c.CloudflareZone + "/purge_cache"
	token := *c.CloudflareToken.value
	header := http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
	got, err := send(ctx, http.MethodPost, address, header, body)
	if err != nil {
		return model.Caused(err, model.Say("Cloudflare cannot be reached. Check the network, then retry."))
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
	return model.Say("Cloudflare answered %d. %v The details: %.200q", got.status, cloudflareFix(got.status), said)
}

func cloudflareFix(status int) model.Message {
	switch {
	case status == http.StatusTooManyRequests:
		return model.Say("The free plan allows five purges a minute, so retry in a minute.")
	case status >= http.StatusInternalServerError:
		return model.Say("Retry in a minute.")
	}
	return model.Say("Check the zone's ID, and that %s has the Cache Purge permission for it.", CloudflareTokenVariable)
}
