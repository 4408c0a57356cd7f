package publish

import (
	"fmt"

	"github.com/imprint-cms/imprint/publish/bucket"
)

// KeepsPrivate refuses a place for backups that the public or an edge could read.
func (h *Hosting) KeepsPrivate(location bucket.Location) error {
	if location.Overlaps(h.Bucket) {
		return fmt.Errorf("%s overlaps the bucket, which edges can read: choose a separate place", location)
	}
	if h.Mirror == nil {
		return nil
	}
	// A bucket website serves every prefix, not just the mirror's.
	public := *h.Mirror
	if public.Prefix = ""; location.Overlaps(public) {
		return fmt.Errorf("%s is beside the public mirror: choose a private place", location)
	}
	return nil
}
