package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/formtest"
)

const newEnglish = `{"format": 1, "services": [{"id": "consulting", "summary": {"en": "Advice by the hour."}}], "pages": [{"id": "about", "title": {"en": "Our story"}}]}`

// largePDF is past the limits that the SDK has by default.
func largePDF() string { return "%PDF-1.4\n" + strings.Repeat("% filler\n", 1_500_000) + "%%EOF\n" }

// approveEachRequest follows Overview's links, as the person who was asked would.
func (o *office) approveEachRequest() (screens string) {
	o.t.Helper()
	for _, link := range regexp.MustCompile(`href="(/items/[^"]+/review)"`).FindAllStringSubmatch(o.screen("/"), -1) {
		screen := o.screen(link[1])
		form, _ := formtest.Press(screen, "Approve")
		_, _, err := o.visit(form.Action, form.Fields)
		o.must(err)
		screens += screen
	}
	return screens
}

func TestTheOfficialClientTranslatesAndDraftsAndNothingIsPublicUntilItIsReviewed(t *testing.T) {
	t.Parallel()
	node, modules := testenv.Program(t, "node", "install Node.js"), testenv.NodeModules(t)
	script := filepath.Join(testenv.ModuleRoot(t), "cmd", "imprint", "testdata", "assistant.mjs")
	for transport, via := range map[string]string{"http": "Helper", "stdio": "imprint mcp"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t).publishDemo().addAdmin()
			sh.ok("user", "add", "ewa@example.com", "--role", "publisher")
			sh.ok("import", "--merge", sh.write("new.json", newEnglish))
			office := sh.openOffice().signIn()
			sh.startEdge("data/bucket")

			target := []string{os.Getenv(binaryVariable), "mcp", "--user", "ewa@example.com"}
			if transport == "http" {
				target = []string{office.origin + "/mcp", strings.TrimSpace(sh.ok("token", "add", "ewa@example.com", "--name", via))}
			}
			client := exec.CommandContext(t.Context(), node, append([]string{script, modules, sh.write("report.pdf", largePDF())}, target...)...)
			client.Dir = sh.dir
			said, err := client.CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s", err, said)
			}
			wantText(t, string(said), "translated service.consulting", "translated page.about", "left: 0", "problems: 0", "[Full report]", "asked: file.report.pdf",
				"tools: add_file ask_for_review create_item describe_kind find_items list_problems list_translations preview_item read_item replace_passage update_item\n")

			wantText(t, sh.ok("publish"), "Nothing changed", "advisory.gate (held)", "file.report.pdf (held)", "page.about (held)", "service.consulting (held)")
			wantText(t, office.approveEachRequest(), "ewa@example.com through “"+via+"”", "Po polsku: Our story", "Any file can be read", "Open the file")
			wantText(t, sh.ok("publish"), "Release 2 is live")
			eventually(t, "the edge has the PDF", func() bool { return ask(t, http.MethodGet, sh.baseURL+"/files/report.pdf").body == largePDF() })
			wantText(t, ask(t, http.MethodGet, sh.baseURL+"/api/v1/advisories.json").body, "CVE-2099-20001")
			wantText(t, ask(t, http.MethodGet, sh.baseURL+"/pl/consulting/").body, "Po polsku: Advice by the hour.")
		})
	}
}

func TestTokensOnTheCommandLine(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo().addAdmin()
	printed := sh.ok("token", "add", adminEmail, "--name", "CI", "--days", "30")
	if !regexp.MustCompile(`^imprint_\w{26}\n$`).MatchString(printed) {
		t.Fatalf("the token is not alone: %q", printed)
	}
	sh.ok("token", "add", adminEmail, "--name", "Second")
	wantText(t, sh.exits(1, "token", "add", "nobody@example.com", "--name", "CI"), "there is no user")
	sh.ok("backup", "before.db")
	stored, err := os.ReadFile(filepath.Join(sh.dir, "before.db"))
	sh.must(err)
	wantNoText(t, string(stored), strings.TrimSpace(strings.TrimPrefix(printed, "imprint_")))

	office := sh.openOffice()
	status := func() int {
		return ask(t, http.MethodGet, office.origin+"/drafts.json", "Authorization", "Bearer "+strings.TrimSpace(printed)).status
	}
	if status() != http.StatusOK || !regexp.MustCompile(`1 +anna@example.com +CI +20\S+ +20\S+\n2 .*Second +never +never`).MatchString(sh.ok("token", "list")) {
		t.Errorf("the token answers %d, and the list is:\n%s", status(), sh.ok("token", "list"))
	}
	sh.ok("token", "revoke", "1")
	wantText(t, sh.exits(1, "token", "revoke", "1"), "no such token")
	sh.ok("token", "revoke", adminEmail, "--name", "Second")
	if status() != http.StatusUnauthorized {
		t.Error("a revoked token still works")
	}

	// A restore must not bring a revoked token back.
	office.server.stop()
	sh.ok("restore", "before.db")
	wantText(t, sh.ok("token", "list"), "There are no tokens")
	sh.ok("user", "add", "ewa@example.com", "--role", "editor")
	sh.ok("user", "disable", "ewa@example.com")
	wantText(t, sh.exits(1, "mcp", "--user", "ewa@example.com"), "is disabled")
}

func TestImportWithMergeLeavesWhatIsAbsent(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	before := sh.ok("export")
	sh.ok("import", "--merge", sh.write("new.json", newEnglish))
	var changed []string
	for line := range strings.Lines(sh.ok("export")) {
		if !strings.Contains(before, line) {
			changed = append(changed, strings.TrimSpace(line))
		}
	}
	if got := strings.Join(changed, " "); got != `"en": "Advice by the hour.", "en": "Our story",` || strings.Count(sh.ok("export"), "\n") != strings.Count(before, "\n") {
		t.Errorf("these lines have changed, or some have gone: %s", got)
	}
	sh.exits(2, "import", "--merge", "--replace", "new.json")
	wantText(t, sh.exits(2, "import", "--merge", sh.baseURL), "--merge works with a content file")
}

func TestTheManualsCIJobDraftsAnAdvisory(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "jq", "install jq")
	testenv.Program(t, "curl", "install curl")
	manual, err := os.ReadFile("../../docs/assistants.md")
	_, script, _ := strings.Cut(string(manual), "run: |\n")
	script, _, _ = strings.Cut(script, "```")
	sh := newShell(t).publishDemo().addAdmin()
	sh.must(err)
	office, token := sh.openOffice().signIn(), strings.TrimSpace(sh.ok("token", "add", adminEmail, "--name", "CI"))
	sh.write("report.pdf", "%PDF-1.4\n%%EOF\n")
	run := func(body, token string) (string, error) {
		sh.write("advisory.md", body)
		job := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", script)
		job.Dir, job.Env = sh.dir, []string{"PATH=" + os.Getenv("PATH"), "CMS=" + office.origin, "TOKEN=" + token}
		said, err := job.CombinedOutput()
		return string(said), err
	}
	for _, body := range []string{"A \"first\" text.\n", "A second text.\n"} {
		if said, err := run(body, token); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
	}
	wantText(t, office.screen("/"), "Waiting for your review", "Path traversal in SampleGate")
	wantText(t, sh.ok("export"), "A second text.")
	wantText(t, sh.ok("publish"), "Nothing changed", "advisory.samplegate (embargoed")
	for cause, c := range map[string][2]string{"revoked": {"Text", "imprint_wrong"}, "/en/nowhere/": {"[Broken](/en/nowhere/)", token}} {
		if said, err := run(c[0], c[1]); err == nil || !strings.Contains(said, cause) {
			t.Errorf("the job should fail for %q, and says: %s", cause, said)
		}
	}
}
