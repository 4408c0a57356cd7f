package worker

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

const configName = "wrangler.toml"

// CompatibilityDate fixes the Workers runtime's behaviour to the one that the script is tested on.
const CompatibilityDate = "2026-04-01"

func (o Options) config() string {
	address := "workers_dev = true"
	if o.Domain != "" {
		address = fmt.Sprintf("workers_dev = false\nroutes = [{ pattern = %q, custom_domain = true }]", o.Domain)
	}
	inbox := ""
	if o.Inbox != noInbox {
		inbox = fmt.Sprintf("\n# For sealed enquiries, and counts of readers.\n[[r2_buckets]]\nbinding = \"INBOX\"\nbucket_name = %q\n", o.Inbox)
	}
	return fmt.Sprintf(`name = %q
main = %q
compatibility_date = %q
%s

[vars]
PREFIX = %q

[[r2_buckets]]
binding = "BUCKET"
bucket_name = %q
%s
# Called only while metering is on, and for the contact form's limits.
[[durable_objects.bindings]]
name = "METER"
class_name = "Meter"

[[migrations]]
tag = "v1"
new_sqlite_classes = ["Meter"]
`, o.Name, scriptName, CompatibilityDate, address, o.Prefix, o.Bucket, inbox)
}

// seal puts a checksum above a configuration, by which an edit shows.
func seal(config string) []byte {
	sum := release.Sum([]byte(config)).Short()
	return fmt.Appendf(nil, "# Once you edit this file, `imprint worker` leaves it alone. (%s)\n%s", sum, config)
}

// editedConfig names a configuration that is not as Write left it, in any form that wrangler reads.
func editedConfig(ctx context.Context, files bucket.Bucket) (string, error) {
	for _, name := range []string{"wrangler.json", "wrangler.jsonc", configName} {
		object, err := files.Get(ctx, name)
		if errors.Is(err, bucket.ErrNotFound) {
			continue
		} else if err != nil {
			return "", err
		}
		if _, config, _ := bytes.Cut(object.Body, []byte("\n")); !bytes.Equal(object.Body, seal(string(config))) {
			return name, nil
		}
	}
	return "", nil
}
