package release

import (
	"maps"
	"reflect"
	"slices"
)

// Difference lists the paths that answer differently in two releases, each list sorted.
type Difference struct {
	Added, Changed, Removed []string
	// Rules is set when error documents, metering, promises or the base URL differ.
	Rules bool
}

// Empty reports whether no client could tell the releases apart.
func (d Difference) Empty() bool { return d.Count() == 0 && !d.Rules }

// Count is the number of paths that differ.
func (d Difference) Count() int { return len(d.Added) + len(d.Changed) + len(d.Removed) }

// Paths returns every path that differs, sorted.
func (d Difference) Paths() []string {
	return slices.Sorted(slices.Values(slices.Concat(d.Added, d.Changed, d.Removed)))
}

// Diff compares two releases. A changed header is a change; from is nil before the first publish.
func Diff(from, to *Manifest) Difference {
	if from == nil {
		from = &Manifest{}
	}
	sameSet := map[string]bool{}
	for name, set := range to.HeaderSets {
		sameSet[name] = maps.Equal(set, from.HeaderSets[name])
	}
	var d Difference
	old, now := from.Routes, to.Routes
	for len(old) > 0 || len(now) > 0 {
		switch {
		case len(now) == 0 || len(old) > 0 && old[0].Path < now[0].Path:
			d.Removed = append(d.Removed, old[0].Path)
			old = old[1:]
		case len(old) == 0 || now[0].Path < old[0].Path:
			d.Added = append(d.Added, now[0].Path)
			now = now[1:]
		default:
			if old[0] != now[0] || !sameSet[now[0].HeaderSet] {
				d.Changed = append(d.Changed, now[0].Path)
			}
			old, now = old[1:], now[1:]
		}
	}
	untimed := from.Header
	untimed.CreatedAt = to.CreatedAt
	d.Rules = !reflect.DeepEqual(untimed, to.Header)
	return d
}
