package locale

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

const storedIDs = "testdata/stored_ids.txt"

// A fault, a to-do or a line of the audit log can hold any message from below the screens.
func TestAMessageThatMayBeStoredKeepsItsID(t *testing.T) {
	today := map[string]string{}
	for _, u := range usesInSource(t) {
		if !strings.HasPrefix(u.where, "views/admin/") {
			today[model.Message{Format: u.format}.ID()] = u.format
		}
	}
	listed, err := os.ReadFile(storedIDs)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		id, start, _ := strings.Cut(strings.TrimSpace(line), " ")
		if today[id] == "" {
			t.Errorf("No message has the id %s (%s…). If it was reworded, add its old wording to db/model/message_wording.go. "+
				"If it is gone, delete its line in %s: stored copies then stay in English.", id, start, storedIDs)
		}
		delete(today, id)
	}
	if len(today) == 0 {
		return
	}
	if os.Getenv("UPDATE") == "" {
		t.Fatalf("%d messages are new. Run: UPDATE=1 go test ./views/admin/locale", len(today))
	}
	for _, id := range slices.Sorted(maps.Keys(today)) {
		words := strings.Fields(today[id])
		listed = append(listed, id+" "+strings.Join(words[:min(len(words), 6)], " ")+"\n"...)
	}
	if err := os.WriteFile(storedIDs, listed, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestAStoredMessageIsShownInTodaysWording(t *testing.T) {
	today := model.Say("The plain copy could not be updated: %v", model.Verbatim("disk"))
	written, err := json.Marshal(today)
	if err != nil || !strings.Contains(string(written), today.ID()) {
		t.Fatalf("stored as %s (%v)", written, err)
	}
	const cause = `"Args": [{"Format": "%s", "Args": ["disk"]}]`
	for stored, want := range map[string]string{
		string(written): "Nie udało się zaktualizować kopii statycznej: disk",
		`{"Format": "The mirror could not be updated: %v", ` + cause + `}`:           "Nie udało się zaktualizować kopii statycznej: disk",
		`{"ID": "` + today.ID() + `", "Format": "Some wording: %v", ` + cause + `}`:  "Nie udało się zaktualizować kopii statycznej: disk",
		`{"ID": "0123456789", "Format": "Nothing says this now: %v", ` + cause + `}`: "Nothing says this now: disk",
	} {
		var read model.Message
		if err := json.Unmarshal([]byte(stored), &read); err != nil {
			t.Fatal(err)
		}
		if got := (Locale{Lang: model.Polish}).Say(read); got != want {
			t.Errorf("%s is shown as %q", stored, got)
		}
	}
}

func TestRewordingLeavesAToDoTickedOff(t *testing.T) {
	before := model.ToDo{File: "a.md", Message: model.Message{Format: "The mirror could not be updated: %v", Args: []any{1}}}
	after := model.ToDo{File: "a.md", Message: model.Say("The plain copy could not be updated: %v", 1)}
	if before.Key() != after.Key() {
		t.Error("its key has changed")
	}
}
