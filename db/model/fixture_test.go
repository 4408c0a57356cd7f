package model_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
)

// TestMain makes the property tests repeatable and quick. Flags on the command line still win.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "200", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

const (
	service model.ItemID = "service-1"
	page    model.ItemID = "page-1"
)

// with returns a tidy copy of an item, changed by pairs of path and value.
func with(it model.Item, pairs ...string) model.Item {
	it = it.Clone()
	for i := 0; i < len(pairs); i += 2 {
		it.Values[pairs[i]] = pairs[i+1]
	}
	return it.Tidy()
}

func item(id model.ItemID, pairs ...string) model.Item { return with(model.NewItem(id), pairs...) }

func awkwardText() *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom([]string{
		" ", "\n", "\r\n", "\t", "\x00", "\u00a0", "\ufeff", "z", "\u0307", "Łódź", "/", "%20", "%", "example.com", "@", "0", "#", "true",
	}))
	return rapid.Map(rapid.SliceOfN(piece, 0, 5), func(pieces []string) string { return strings.Join(pieces, "") })
}
