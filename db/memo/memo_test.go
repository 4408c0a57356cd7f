package memo_test

import (
	"errors"
	"testing"

	"github.com/imprint-cms/imprint/db/memo"
)

func TestLastComputesOncePerKeyAndKeepsNoFailure(t *testing.T) {
	var last memo.Last[string, int]
	calls := 0
	count := func() (int, error) {
		calls++
		return calls, nil
	}
	for i, step := range []struct {
		key  string
		want int
	}{{"", 1}, {"", 1}, {"b", 2}, {"", 3}} {
		if got, _ := last.Get(step.key, count); got != step.want {
			t.Errorf("step %d: got %d, want %d", i, got, step.want)
		}
	}
	if _, err := last.Get("c", func() (int, error) { return 9, errors.New("down") }); err == nil || last.Latest() != 3 {
		t.Errorf("after a failure: %v, and %d is kept", err, last.Latest())
	}
}

func TestEachKeepsOneResultForEachThing(t *testing.T) {
	var each memo.Each[string, int, string]
	is := func(value string) func() string { return func() string { return value } }
	each.Get("home", 1, is("first"))
	each.Get("about", 1, is("about"))
	if got := each.Get("home", 1, is("again")); got != "first" {
		t.Errorf("the same key gave %q", got)
	}
	if got := each.Get("home", 2, is("second")); got != "second" {
		t.Errorf("another key gave %q", got)
	}
	each.Keep(func(name string) bool { return name == "home" })
	if _, _, found := each.Latest("about"); found {
		t.Error("what was not wanted is still kept")
	}
	if key, value, _ := each.Latest("home"); key != 2 || value != "second" {
		t.Errorf("kept %d, %q", key, value)
	}
}
