package site_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/imprint-cms/imprint/publish/testenv"
)

// runChecker reads an npm tool's report. A tool exits with 1 when it finds something, which the report then shows.
func runChecker(t *testing.T, report any, tool string, args ...string) {
	t.Helper()
	node, script := testenv.Program(t, "node", "install Node 20 or later"), filepath.Join(testenv.NodeModules(t), ".bin", tool)
	command := exec.CommandContext(t.Context(), node, append([]string{script}, args...)...)
	command.Dir, command.Env = t.TempDir(), []string{}
	output, exit := command.Output()
	if err := json.Unmarshal(output, report); err != nil {
		t.Fatalf("%s: %v, %v\n%s", tool, exit, err, output)
	}
}

func TestAfdocsHasNoFailureOrWarning(t *testing.T) {
	testenv.Long(t)
	inEachLook(t, wantAfdocsToPass)
}

func wantAfdocsToPass(t *testing.T, origin string) {
	var report struct {
		Results []struct{ ID, Status, Message string }
	}
	runChecker(t, &report, "afdocs", "check", origin, "--request-delay", "0", "--sampling", "deterministic", "--format", "json")
	for _, result := range report.Results {
		// With no sign-in anywhere, there is no way around one to look for.
		if result.Status != "pass" && result.ID != "auth-alternative-access" {
			t.Errorf("%+v", result)
		}
	}
	if len(report.Results) == 0 {
		t.Error("no check ran")
	}
}

func TestAgentReadabilityMissesOnlyUserAgentSniffing(t *testing.T) {
	inEachLook(t, wantAgentReadability)
}

func wantAgentReadability(t *testing.T, origin string) {
	var report struct {
		Categories map[string]struct {
			Checks []struct {
				Name   string
				Passed bool
			}
		}
	}
	runChecker(t, &report, "agent-readability", "audit", origin, "--json")
	var failed []string
	for _, category := range report.Categories {
		for _, check := range category.Checks {
			if !check.Passed {
				failed = append(failed, check.Name)
			}
		}
	}
	if !slices.Equal(failed, []string{"Agent UA → markdown"}) {
		t.Errorf("failed: %q", failed)
	}
}

func TestAPageWithItsAssetsIsUnder25KB(t *testing.T) { inEachLook(t, wantSmallPages) }

func wantSmallPages(t *testing.T, origin string) {
	download := func(path, encoding string) []byte {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, origin+path, nil)
		if err != nil {
			t.Fatal(err)
		}
		request.Header = http.Header{"Accept": {"text/html, */*"}, "Accept-Encoding": {encoding}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		if err != nil {
			t.Fatal(err)
		}
		return body
	}
	for _, path := range eachKindOfPage() {
		size, assets := len(download(path, "gzip")), regexp.MustCompile(`/assets/[^" ]+\.(css|js|svg)`).FindAll(download(path, "identity"), -1)
		for _, asset := range assets {
			size += len(download(string(asset), "gzip"))
		}
		if t.Logf("%s: %d bytes", path, size); size >= 25_000 || len(assets) == 0 {
			t.Errorf("%s and its %d assets take %d bytes", path, len(assets), size)
		}
	}
}
