// Package workertest runs the Worker in real workerd, through Miniflare.
package workertest

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/edge/worker"
)

//go:embed miniflare.mjs
var runner string

// Start runs the Worker until the test ends, with R2 filled from a directory bucket.
func Start(t testing.TB, bucketDir string) (baseURL string) {
	t.Helper()
	return Launch(t, bucketDir, Options{}).URL
}

// Options change how the Worker is run.
type Options struct {
	Prefix string
	// Wrapper is the source of a module that runs in the Worker's place. It can import "./worker.js".
	Wrapper string
}

// Worker is a running Worker.
type Worker struct {
	URL string

	input  io.Writer
	output *bufio.Reader
}

// Launch is Start for a test that goes on to change the bucket.
func Launch(t testing.TB, bucketDir string, options Options) *Worker {
	t.Helper()
	node := testenv.Program(t, "node", "install Node 20 or later")
	nodeModules := testenv.NodeModules(t)
	dir, modules := t.TempDir(), []string{"worker.js"}
	_, err := worker.Write(dir, worker.Options{Prefix: options.Prefix})
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "miniflare.mjs"), []byte(runner), 0o644))
	if options.Wrapper != "" {
		modules = []string{"wrapper.js", "worker.js"}
		check(t, os.WriteFile(filepath.Join(dir, modules[0]), []byte(options.Wrapper), 0o644))
	}
	settings, err := json.Marshal(map[string]any{
		"nodeModules": nodeModules, "workerDir": dir, "modules": modules,
		"bucketDir": bucketDir, "prefix": options.Prefix, "compatibilityDate": worker.CompatibilityDate,
	})
	check(t, err)

	ctx, stop := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, node, filepath.Join(dir, "miniflare.mjs"), string(settings))
	var log strings.Builder
	command.Stderr = &log
	input, err := command.StdinPipe()
	check(t, err)
	output, err := command.StdoutPipe()
	check(t, err)
	// Closing its input lets Miniflare stop workerd, which killing it would leave running.
	command.Cancel, command.WaitDelay = input.Close, 20*time.Second
	check(t, command.Start())
	t.Cleanup(func() {
		stop()
		_ = command.Wait() // It always reports the cancellation.
		if t.Failed() {
			t.Logf("the Worker's log:\n%s", &log)
		}
	})
	w := &Worker{input: input, output: bufio.NewReader(output)}
	w.URL = w.await(t)
	return w
}

// Sync makes R2 hold what the directory holds now. The Worker follows within its poll interval.
func (w *Worker) Sync(t testing.TB) {
	t.Helper()
	_, err := io.WriteString(w.input, "\n")
	check(t, err)
	w.await(t)
}

// MoveInbox empties the Worker's inbox into a folder, each object as a file of its name.
func (w *Worker) MoveInbox(t testing.TB, dir string) {
	t.Helper()
	_, err := io.WriteString(w.input, dir+"\n")
	check(t, err)
	w.await(t)
}

func (w *Worker) await(t testing.TB) (address string) {
	t.Helper()
	line, err := w.output.ReadString('\n')
	if err != nil || !strings.HasPrefix(line, "http://") {
		t.Fatalf("Miniflare said %q, not its address: %v", line, err)
	}
	return strings.TrimSpace(line)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
