// Package worker holds the edge as a Cloudflare Worker, and writes it out ready to deploy.
package worker

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/publish/bucket"
)

// Options are the Worker's settings. Each may be empty.
type Options struct {
	// Name is the Worker's and Bucket is the R2 bucket's. Both default to "imprint".
	Name, Bucket string
	// Prefix is where in the bucket the site is.
	Prefix string
	// Domain is the site's host name. Without one the Worker answers at workers.dev.
	Domain string
	// Inbox is the R2 bucket for enquiries and counts, or "off" for none. It defaults to Bucket with "-inbox".
	Inbox string
}

const noInbox = "off"

var (
	namePattern   = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$`)
	domainPattern = regexp.MustCompile(`^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+$`)
	prefixPattern = regexp.MustCompile(`^[\w-][\w.-]*(/[\w-][\w.-]*)*$`)
)

func (o Options) tidy() (Options, error) {
	o.Name, o.Bucket = cmp.Or(o.Name, "imprint"), cmp.Or(o.Bucket, "imprint")
	const inboxEnding, longestName = "-inbox", 63
	o.Inbox = cmp.Or(o.Inbox, o.Bucket[:min(len(o.Bucket), longestName-len(inboxEnding))]+inboxEnding)
	o.Prefix = strings.Trim(o.Prefix, "/")
	o.Domain = strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(o.Domain), "https://"), "/")
	switch {
	case !namePattern.MatchString(o.Name):
		return o, fmt.Errorf("%q cannot name a Worker: use up to 63 lower-case letters, digits and hyphens", o.Name)
	case !namePattern.MatchString(o.Bucket) || len(o.Bucket) < 3:
		return o, errors.New("give the R2 bucket's name alone: 3 to 63 lower-case letters, digits and hyphens")
	case !namePattern.MatchString(o.Inbox) || len(o.Inbox) < 3:
		return o, errors.New(`give the name alone of the inbox's R2 bucket, or "off": 3 to 63 lower-case letters, digits and hyphens`)
	case o.Inbox == o.Bucket && o.Inbox != noInbox:
		return o, errors.New("the inbox cannot be the site's bucket: give it an R2 bucket of its own")
	case o.Prefix != "" && !prefixPattern.MatchString(o.Prefix):
		return o, fmt.Errorf("%q cannot be a prefix: write it like sites/example, in letters, digits, dots and hyphens", o.Prefix)
	case o.Domain != "" && !domainPattern.MatchString(o.Domain):
		return o, fmt.Errorf("%q is not a host name: write it like www.example.com, with no port or path", o.Domain)
	}
	return o, nil
}

// Write puts the Worker and its wrangler configuration in dir, and returns what to do next.
// It brings its own files up to date, and leaves a configuration that someone has edited.
func Write(dir string, options Options) (nextSteps string, err error) {
	options, err = options.tidy()
	if err != nil {
		return "", err
	}
	ctx, files := context.Background(), bucket.NewDirectory(dir)
	old, err := files.Get(ctx, scriptName)
	if err == nil && !bytes.HasPrefix(old.Body, []byte(scriptMark)) {
		return "", fmt.Errorf("%s already holds a %s that is not Imprint's: choose another directory", dir, scriptName)
	} else if err != nil && !errors.Is(err, bucket.ErrNotFound) {
		return "", err
	}
	edited, err := editedConfig(ctx, files)
	if err != nil {
		return "", err
	}
	script, err := joinScript()
	if err != nil {
		return "", err
	}
	if err := files.Put(ctx, scriptName, script, bucket.Meta{}); err != nil {
		return "", err
	}
	if edited != "" {
		return fmt.Sprintf("Wrote %s in %s.\nLeft %s as it is, because it has been edited. Compare it with these settings:\n\n%s\n%s",
			scriptName, dir, edited, options.config(), options.steps(dir)), nil
	}
	if err := files.Put(ctx, configName, seal(options.config()), bucket.Meta{}); err != nil {
		return "", err
	}
	return fmt.Sprintf("Wrote %s and %s in %s.\n\n%s", scriptName, configName, dir, options.steps(dir)), nil
}

func (o Options) steps(dir string) string {
	location := bucket.Location{
		Name: o.Bucket, Prefix: o.Prefix, Endpoint: "https://ACCOUNT_ID.r2.cloudflarestorage.com", Region: "auto",
	}
	baseURL := "https://" + cmp.Or(o.Domain, o.Name+".YOUR_SUBDOMAIN.workers.dev")
	create, collect := "npx wrangler r2 bucket create "+o.Bucket, ""
	if o.Inbox != noInbox {
		inbox := bucket.Location{Name: o.Inbox, Endpoint: location.Endpoint, Region: location.Region}
		create += "\n       npx wrangler r2 bucket create " + o.Inbox
		collect = fmt.Sprintf("  7. To receive enquiries and count readers, switch them on in Settings, and run the back-office with:\n"+
			"       imprint serve --inbox \"%s\"\n", inbox)
	}
	return fmt.Sprintf(`Next, in this order:
  1. In Cloudflare's dashboard, subscribe to R2. Then create each bucket that is new:
       %s
  2. Create an R2 API token that can read and write their objects.
     Put its keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
  3. Where you run Imprint, publish. Nothing public changes yet:
       imprint publish --bucket "%s" --base-url %s
  4. For your own domain, whose zone must be active at Cloudflare: turn on Always Use HTTPS, and allow
     Search, Agent and Training in the AI bot policies. Turn off Bot Fight Mode, Browser Integrity Check,
     the managed robots.txt and e-mail obfuscation.
  5. In %s, deploy. This is the cut-over: with a domain, it replaces that host's DNS record,
     and whatever site is there now, and asks first only on a terminal.
       npx wrangler deploy
  6. Check the site from outside. This cannot see a rule against other agents' names:
       imprint verify %[3]s
`, create, location, baseURL, dir) + collect
}
