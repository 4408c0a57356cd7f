package transfer_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

func TestAPartialListKeepsWhatItLeavesOutOfTheEntriesThatWereThere(t *testing.T) {
	const (
		letters = `{"en":["A","B"],"pl":["a","b"]}`
		events  = `[{"date":"2026-01-01","event":{"en":"Told","pl":"t"}},{"date":"2026-02-01","event":{"en":"Fixed","pl":"f"}}]`
		founder = `[{"name":"Ann","jobTitle":{"en":"CEO","pl":"c"},"sameAs":"https://example.com/ann"}]`
	)
	for _, c := range []struct {
		kind                   model.Kind
		list, was, sent, wants string
	}{
		{model.KindService, "deliverables", letters, `{"en":["A2","B"]}`, `A2 a B b`},
		{model.KindService, "deliverables", letters, `{"en":["N","A2","B"]}`, `N - A2 - B b`},
		{model.KindService, "deliverables", letters, `{"pl":["b","a"]}`, `B b A a`},
		{model.KindService, "deliverables", letters, `{"en":["A","B"],"pl":[]}`, `A - B -`},
		{model.KindService, "deliverables", letters, `[]`, ``},
		{model.KindService, "deliverables", letters, `null`, ``},
		{model.KindAdvisory, "timeline", events, `[{"event":{"pl":"x"}},{"event":{"pl":"y"}}]`, `2026-01-01 Told x 2026-02-01 Fixed y`},
		{model.KindAdvisory, "timeline", events, `[{"date":"2026-03-01","event":{"en":"Out"}}]`, `2026-03-01 Out -`},
		{model.KindAdvisory, "timeline", events, `[{"date":"2026-02-02","event":{"en":"Fixed"}}]`, `2026-02-02 Fixed f`},
		{model.KindAdvisory, "timeline", events, `[{"date":"2026-02-01"}]`, `2026-02-01 Fixed f`},
		{model.KindCompany, "founders", founder, `[{"name":"Ann","jobTitle":{"pl":"x"}}]`, `Ann https://example.com/ann CEO x`},
		{model.KindCompany, "founders", founder, `[{"name":"Ann","sameAs":null}]`, `Ann - CEO c`},
		{model.KindCompany, "founders", founder, `[{"name":"Bob","jobTitle":{"en":"CEO"}}]`, `Bob - CEO c`},
	} {
		it := model.NewItem(c.kind.ID())
		for _, value := range []string{c.was, c.sent} {
			fields, _ := json.Marshal(map[string]json.RawMessage{c.list: json.RawMessage(value)})
			var err error
			it, err = transfer.MergeItem(model.Snapshot{it.ID: {Item: it}}, it, fields)
			if err != nil {
				t.Fatalf("%s: %v", value, err)
			}
		}
		var got []string
		for slot := range it.Slots() {
			if slot.List != nil && slot.List.Key == c.list {
				got = append(got, cmp.Or(it.Value(slot), "-"))
			}
		}
		if strings.Join(got, " ") != c.wants {
			t.Errorf("%s over %s gives %q, want %q", c.sent, c.was, got, c.wants)
		}
	}
}
