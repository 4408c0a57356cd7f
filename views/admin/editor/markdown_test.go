package editor_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish/testenv"
)

var (
	seed   = flag.Int("seed", 1, "the seed of the random edits")
	rounds = flag.Int("rounds", 3000, "how many bodies to edit at random")
)

// trial is one body that the editor opened, and what it saved.
type trial struct {
	Kind, Body, Saved string
	// Shown is the HTML of what the editor showed, or "" if some of that was source.
	Shown     string
	Untouched []string
	// Example is set if the body is from the CommonMark specification.
	Example bool
}

func demoBodies(t *testing.T) []string {
	t.Helper()
	plan, err := transfer.PlanContent(transfer.FullDemo(), model.Snapshot{}, false)
	if err != nil {
		t.Fatal(err)
	}
	var bodies []string
	for _, edit := range plan.Batch.Edits {
		for slot := range edit.Item.Slots() {
			if body := edit.Item.Value(slot); slot.Field.Type == model.Markdown && body != "" {
				bodies = append(bodies, body)
			}
		}
	}
	slices.Sort(bodies)
	return bodies
}

func runTrials(t *testing.T) map[string][]trial {
	t.Helper()
	testenv.EditorModules(t)
	own, err := os.ReadFile("testdata/spellings.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := map[string]any{}
	for _, block := range model.Blocks() {
		keys := []string{}
		for _, field := range block.Fields() {
			keys = append(keys, field.Key)
		}
		blocks[block.Name] = map[string]any{"wraps": block.Wraps, "arguments": keys}
	}
	input, err := json.Marshal(map[string]any{
		"blocks": blocks, "bodies": append([]string{string(own)}, demoBodies(t)...), "seed": *seed, "rounds": *rounds,
	})
	if err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), testenv.Program(t, "node", "install Node.js"), "testdata/trial.js")
	node.Stdin, node.Stderr = bytes.NewReader(input), t.Output()
	output, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	var trials []trial
	if err := json.Unmarshal(output, &trials); err != nil {
		t.Fatal(err)
	}
	byKind := map[string][]trial{}
	for _, each := range trials {
		byKind[each.Kind] = append(byKind[each.Kind], each)
	}
	return byKind
}

func TestTheEditorRewritesNothingAndShowsWhatIsPublished(t *testing.T) {
	trials := runTrials(t)

	t.Run("opening and saving, or undoing every edit, changes no byte", func(t *testing.T) {
		const examplesInSpecification = 652
		if len(trials["opened"]) <= examplesInSpecification {
			t.Fatalf("only %d bodies were opened", len(trials["opened"]))
		}
		for _, each := range slices.Concat(trials["opened"], trials["undone"]) {
			if each.Saved != each.Body {
				t.Errorf("%s: %q became %q", each.Kind, each.Body, each.Saved)
			}
		}
	})

	t.Run("typing a word adds only that word", func(t *testing.T) {
		respelt := 0
		for _, each := range trials["one word"] {
			switch {
			case strings.Replace(each.Saved, "TYPED", "", 1) == each.Body:
			case each.Example: // As when the word is a link's label too.
				respelt++
			default:
				t.Errorf("%q became %q", each.Body, each.Saved)
			}
		}
		t.Logf("%d of %d were respelt", respelt, len(trials["one word"]))
		if respelt > 50 {
			t.Error("that is too many")
		}
	})

	t.Run("random edits leave the other blocks alone", func(t *testing.T) {
		for _, each := range trials["edited"] {
			for _, block := range each.Untouched {
				if !strings.Contains(each.Saved, block) {
					t.Errorf("%q is gone from %q", block, each.Saved)
				}
			}
		}
	})

	for _, kind := range []string{"opened", "one word", "edited"} {
		t.Run("the page means what was shown: "+kind, func(t *testing.T) {
			compared := 0
			for _, each := range trials[kind] {
				published, sound := publishedMeaning(t, each.Saved)
				if each.Shown == "" || !sound {
					continue
				}
				compared++
				if shown := meaningOf(t, each.Shown); shown != published {
					shown, published = fromFirstDifference(shown, published)
					t.Errorf("%q\nbecame %q\n    shown: %q\npublished: %q", each.Body, each.Saved, shown, published)
				}
			}
			t.Logf("%d of %d were compared", compared, len(trials[kind]))
			if compared < len(trials[kind])*3/4 {
				t.Error("that is too few")
			}
		})
	}
}

func fromFirstDifference(a, b string) (string, string) {
	const context = 60
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	start := max(same-context, 0)
	return a[start:min(same+context, len(a))], b[start:min(same+context, len(b))]
}
