package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/edge/worker/workertest"
)

// releasedCommits are the releases whose users were promised that their programs keep working.
var releasedCommits = []string{"7506d4f"}

func TestWhatWasWrittenAgainstEachReleaseKeepsWorking(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	for _, commit := range releasedCommits {
		t.Run(commit, func(t *testing.T) {
			source := testenv.Commit(t, commit)
			binary := filepath.Join(t.TempDir(), "imprint")
			runIn(t, source, "go", "build", "-buildvcs=false", "-o", binary, "./cmd/imprint")
			t.Run("commands", func(t *testing.T) { releasedCommandsExist(t, source) })
			t.Run("Go names", func(t *testing.T) { releasedNamesAreCompatible(t, source) })
			t.Run("v1 documents", func(t *testing.T) { releasedDocumentsKeepTheirBytes(t, binary) })
			t.Run("edge", func(t *testing.T) { releasedEdgeServes(t, binary) })
			t.Run("Worker", func(t *testing.T) { releasedWorkerServes(t, binary) })
		})
	}
}

func runIn(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = dir, t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %s: %v", program, strings.Join(args, " "), err)
	}
	return string(output)
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// referenceRow matches an argument or a flag, and its variable, in a command reference.
var referenceRow = regexp.MustCompile("(?m)^\\| `([^`]+)` \\| (?:`(\\w+)` )?\\|")

// A release's own tests keep its reference equal to its flags.
func releasedCommandsExist(t *testing.T, source string) {
	today := map[string]*kong.Node{}
	for _, command := range newParser().Model.Leaves(true) {
		today[command.Path()] = command
	}
	sections := strings.Split(readFile(t, source, "docs", "commands.md"), "\n## ")[1:]
	rows := 0
	for _, section := range sections {
		name, _, _ := strings.Cut(section, "\n")
		command := today[name]
		if command == nil {
			t.Errorf("the command %q is gone", name)
			continue
		}
		for _, row := range referenceRow.FindAllStringSubmatch(section, -1) {
			rows++
			if usage := strings.ReplaceAll(row[1], `\|`, "|"); !takes(command, usage, row[2]) {
				t.Errorf("%s no longer takes %s %s", name, usage, row[2])
			}
		}
	}
	if len(sections) < 20 || rows < 100 {
		t.Errorf("read only %d commands and %d flags from the reference", len(sections), rows)
	}
}

func takes(command *kong.Node, usage, variable string) bool {
	isArgument := func(argument *kong.Positional) bool { return argument.Summary() == usage }
	isFlag := func(flag *kong.Flag) bool {
		return flag.String() == usage && (variable == "" || slices.Contains(flag.Envs, variable))
	}
	return slices.ContainsFunc(command.Positional, isArgument) || slices.ContainsFunc(command.Flags, isFlag)
}

// testHelper matches apidiff's lines about the packages that serve only the tests.
var testHelper = regexp.MustCompile(`^- (package \S+|\S*)/(\w+test|testenv)[.:]`)

func releasedNamesAreCompatible(t *testing.T, source string) {
	const module = "github.com/imprint-cms/imprint"
	apidiff := testenv.Program(t, "apidiff", "go install golang.org/x/exp/cmd/apidiff@latest")
	released := filepath.Join(t.TempDir(), "released.api")
	runIn(t, source, apidiff, "-m", "-w", released, module)
	// It exits 0 whatever it finds.
	for line := range strings.Lines(runIn(t, testenv.ModuleRoot(t), apidiff, "-m", "-incompatible", released, module)) {
		if !testHelper.MatchString(line) {
			t.Errorf("apidiff: %s", line)
		}
	}
}

func releasedDocumentsKeepTheirBytes(t *testing.T, binary string) {
	sh := newShell(t)
	released := *sh
	released.binary = binary
	before := released.publishDemo().liveManifest()
	wantText(t, sh.ok("publish"), "Release 2 is live")
	after := sh.liveManifest()
	for _, name := range []string{"company", "services", "services/web-pentest", "contact", "pages"} {
		was, found := before.Route("/api/v1/" + name + ".json")
		if is, _ := after.Route(was.Path); !found || is.Blob != was.Blob {
			t.Errorf("%s.json has changed", name)
		}
	}
}

// publishedToday has a bucket with each sort of route that today's program writes.
func publishedToday(t *testing.T) *shell {
	t.Helper()
	sh := newShell(t).publishDemo()
	sh.ok("import", sh.write("more.json", logoAndRedirect(t)))
	sh.ok("versions", "enable", "v2")
	sh.ok("publish")
	return sh
}

func releasedEdgeServes(t *testing.T, binary string) {
	sh := publishedToday(t)
	released := *sh
	released.binary = binary
	released.startEdge("data/bucket")

	sh.wantEveryStoredFileServed()
	wantText(t, released.ok("verify", sh.baseURL), "No check failed")
	sh.importEdited("Why we started", "How it began")
	sh.ok("publish", "--wait")
	wantText(t, ask(t, http.MethodGet, sh.baseURL+"/en/about/").body, "How it began")
	sh.openInbox().wantFormNotTaken()
}

func releasedWorkerServes(t *testing.T, binary string) {
	testenv.Program(t, "node", "install Node 20 or later")
	testenv.NodeModules(t)
	sh := publishedToday(t)
	runIn(t, sh.dir, binary, "worker", "worker")
	script := readFile(t, sh.dir, "worker", "worker.js")
	worker := workertest.Launch(t, filepath.Join(sh.dir, "data", "bucket"), workertest.Options{Wrapper: script})
	sh.baseURL = worker.URL
	sh.wantEveryStoredFileServed()
	sh.openInbox()
	worker.Sync(t)
	sh.wantFormNotTaken()
}
