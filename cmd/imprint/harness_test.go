package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/cmd/imprint/internal/startup"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish/testenv"
)

// binaryVariable tells the tests where TestMain put the program.
const binaryVariable = "TEST_IMPRINT_BINARY"

// patience bounds every wait. Nothing should come near it.
const patience = 3 * time.Minute

func TestMain(m *testing.M) {
	startup.Done()
	if err := errors.Join(seedRapid(), buildAndRun(m)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "imprint-test-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary := filepath.Join(dir, "imprint")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".").CombinedOutput(); err != nil {
		return fmt.Errorf("build imprint: %w\n%s", err, output)
	}
	if err := os.Setenv(binaryVariable, binary); err != nil {
		return err
	}
	m.Run()
	return nil
}

// shell runs the real program in an empty folder, so ./data is its data folder.
type shell struct {
	t   *testing.T
	dir string
	// binary is another program than today's, if it is set.
	binary string
	// env is all that the program sees of an environment, as NAME=value.
	env []string
	// address is a free port for the public side, and baseURL its origin.
	address, baseURL string
}

func newShell(t *testing.T, env ...string) *shell {
	address := testenv.FreeAddress(t)
	return &shell{t: t, dir: t.TempDir(), env: append([]string{"AWS_EC2_METADATA_DISABLED=true"}, env...), address: address, baseURL: "http://" + address}
}

// publishDemo imports the demo and publishes it at the shell's base URL.
func (s *shell) publishDemo(flags ...string) *shell {
	s.t.Helper()
	s.ok("import", s.write("demo.json", string(transfer.Demo())))
	s.ok(append([]string{"publish", "--base-url", s.baseURL}, flags...)...)
	return s
}

// write puts a file in the shell's folder, and returns its name.
func (s *shell) write(name, content string) string {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600); err != nil {
		s.t.Fatal(err)
	}
	return name
}

func (s *shell) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, cmp.Or(s.binary, os.Getenv(binaryVariable)), args...)
	command.Dir, command.Env = s.dir, s.env
	return command
}

// exits runs a command that must end with a code. It returns standard output, then standard error.
func (s *shell) exits(code int, args ...string) string {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := s.command(ctx, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != code {
		s.t.Fatalf("imprint %s: want exit %d, got %v\n%s%s", strings.Join(args, " "), code, err, &stdout, &stderr)
	}
	return stdout.String() + stderr.String()
}

func (s *shell) ok(args ...string) string {
	s.t.Helper()
	return s.exits(0, args...)
}

// daemon is `edge` or `serve` in a process of its own. It ends with the test.
type daemon struct {
	t       *testing.T
	command *exec.Cmd
	log     string
	ended   chan struct{}
}

// start runs a server, and returns once origin answers its health check.
func (s *shell) start(origin string, args ...string) *daemon {
	s.t.Helper()
	log, err := os.CreateTemp(s.t.TempDir(), "log")
	if err != nil {
		s.t.Fatal(err)
	}
	d := &daemon{t: s.t, command: s.command(s.t.Context(), args...), log: log.Name(), ended: make(chan struct{})}
	d.command.Stdout, d.command.Stderr = log, log
	if err := cmp.Or(d.command.Start(), log.Close()); err != nil {
		s.t.Fatal(err)
	}
	go func() { _ = d.command.Wait(); close(d.ended) }()
	s.t.Cleanup(func() { <-d.ended })
	eventually(s.t, "the server answers", func() bool {
		select {
		case <-d.ended:
			s.t.Fatalf("imprint %s ended:\n%s", strings.Join(args, " "), d.output())
		default:
		}
		return askHealth(s.t.Context(), origin+"/healthz") == nil
	})
	return d
}

// startEdge serves a bucket, such as "data/bucket", at the shell's base URL.
func (s *shell) startEdge(bucket string) *daemon {
	s.t.Helper()
	return s.start(s.baseURL, "edge", "--bucket", bucket, "--public-addr", s.address)
}

// output is what the server has printed so far, on both streams.
func (d *daemon) output() string {
	text, _ := os.ReadFile(d.log) // An unreadable log shows as an empty one.
	return string(text)
}

// stop sends SIGTERM, and returns the exit code.
func (d *daemon) stop() int {
	d.t.Helper()
	if err := d.command.Process.Signal(syscall.SIGTERM); err != nil {
		d.t.Fatal(err)
	}
	<-d.ended
	return d.command.ProcessState.ExitCode()
}

// reply is a response that has been read.
type reply struct {
	status int
	header http.Header
	body   string
}

// ask makes one request, with headers as pairs of name and value. It follows no redirect.
func ask(t *testing.T, method, address string, headers ...string) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := (&http.Transport{DisableKeepAlives: true, DisableCompression: true}).RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(response.Body)
	if err := cmp.Or(err, response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	return reply{response.StatusCode, response.Header, string(body)}
}

// wantServedAtOnce wants a text in the first answer of `serve`. On a busy machine the server may stop
// waiting for the release, and only then may the text come later.
func (s *shell) wantServedAtOnce(path, text string) {
	s.t.Helper()
	read := func() string { return ask(s.t, http.MethodGet, s.baseURL+path).body }
	asked := time.Now()
	first := read()
	if time.Since(asked) < longestWait {
		wantText(s.t, first, text)
		return
	}
	eventually(s.t, path+" has "+text, func() bool { return strings.Contains(read(), text) })
}

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%.2000s", part, text)
		}
	}
}

func wantNoText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in:\n%.2000s", part, text)
		}
	}
}
