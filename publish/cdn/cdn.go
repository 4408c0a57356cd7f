// Package cdn purges a CDN after a publish, and confirms that the world sees the new release.
package cdn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// Config says what to purge: Cloudflare, a webhook, both or nothing.
type Config struct {
	CloudflareZone string
	// CloudflareAPI replaces https://api.cloudflare.com/client/v4.
	CloudflareAPI string
	// WebhookURL may hold a secret in its path or query, so only its host is ever shown.
	WebhookURL                     string
	CloudflareToken, WebhookSecret Secret
}

var zonePattern = regexp.MustCompile(`^[0-9a-fA-F]{32}$`)

// Validate finds what would make every purge fail.
func (c Config) Validate() error {
	var faults []error
	check := func(wrong bool, format string, values ...any) {
		if wrong {
			faults = append(faults, fmt.Errorf(format, values...))
		}
	}
	zone, webhook := c.CloudflareZone != "", c.WebhookURL != ""
	check(zone && !zonePattern.MatchString(c.CloudflareZone),
		"the Cloudflare zone must be its ID, 32 hexadecimal digits: copy it from the domain's Overview page")
	check(zone && !c.CloudflareToken.IsSet(),
		"purging Cloudflare needs a token with the Cache Purge permission: set %[1]s or %[1]s_FILE", CloudflareTokenVariable)
	check(!zone && c.CloudflareToken.IsSet(),
		"%s is set but no Cloudflare zone is: give the zone's ID, or unset it", CloudflareTokenVariable)
	check(c.CloudflareAPI != "" && !private(c.CloudflareAPI), "the Cloudflare API's address must start with https://")
	check(webhook && !private(c.WebhookURL), "the webhook's address must start with https://, or with http:// on this machine")
	check(webhook && !c.WebhookSecret.IsSet(),
		"the webhook needs a secret to sign with: set %[1]s or %[1]s_FILE", WebhookSecretVariable)
	check(!webhook && c.WebhookSecret.IsSet(),
		"%s is set but no webhook is: give its address, or unset it", WebhookSecretVariable)
	return errors.Join(faults...)
}

// private reports whether nobody on the way can read what is sent to an address.
func private(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	return u.Scheme == "https" || u.Scheme == "http" && (ip.IsLoopback() || u.Hostname() == "localhost")
}

// Describe says what is purged, with no secret. It is empty when nothing is.
func (c Config) Describe() string {
	var parts []string
	if c.CloudflareZone != "" {
		// Anything else may be a token that was pasted in the wrong place.
		parts = append(parts, strings.TrimSpace("Cloudflare zone "+zonePattern.FindString(c.CloudflareZone)))
	}
	if c.WebhookURL != "" {
		parts = append(parts, "webhook at "+hostOf(c.WebhookURL))
	}
	return strings.Join(parts, ", ")
}

// MarshalText keeps the webhook's path out of logs.
func (c Config) MarshalText() ([]byte, error) { return []byte(c.Describe()), nil }

func (c Config) String() string { return c.Describe() }

// Purge asks the CDN to forget these paths, which are not percent-encoded. Nil means all of them.
func (c Config) Purge(ctx context.Context, baseURL string, id release.Hash, paths []string) error {
	if err := c.Validate(); err != nil {
		return err
	}
	baseURL = strings.TrimRight(baseURL, "/")
	var cloudflare, webhook error
	if c.CloudflareZone != "" {
		cloudflare = c.purgeCloudflare(ctx, baseURL, paths)
	}
	if c.WebhookURL != "" {
		webhook = c.callWebhook(ctx, baseURL, id, paths)
	}
	if cloudflare != nil && webhook != nil {
		return model.Sentences(model.MessageOf(cloudflare), model.MessageOf(webhook))
	}
	return cmp.Or(cloudflare, webhook)
}

func escapePaths(prefix string, paths []string) []string {
	escaped := make([]string, len(paths))
	for i, path := range paths {
		escaped[i] = prefix + (&url.URL{Path: path}).EscapedPath()
	}
	return escaped
}
