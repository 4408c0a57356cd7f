// Package testenv finds what tests need from the machine. A test that lacks something
// skips and says how to get it, except under CI=true, where it fails.
package testenv

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"errors"
	"go/build"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Program returns the path of a program on PATH, or where `go install` puts it.
func Program(t testing.TB, name, howToGet string) string {
	t.Helper()
	candidates := []string{name}
	if bin := os.Getenv("GOBIN"); bin != "" {
		candidates = append(candidates, filepath.Join(bin, name))
	}
	for _, root := range filepath.SplitList(build.Default.GOPATH) {
		candidates = append(candidates, filepath.Join(root, "bin", name))
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	missing(t, name, howToGet)
	return ""
}

// NodeModules returns the absolute path of .ci/node_modules.
func NodeModules(t testing.TB) string {
	t.Helper()
	modules, installed := OptionalNodeModules(t)
	if !installed {
		missing(t, npmTools, howToGetNPMTools)
	}
	return modules
}

const npmTools, howToGetNPMTools = "the npm tools", "npm ci --prefix .ci"

// OptionalNodeModules is NodeModules for one check in a test that goes on without it.
func OptionalNodeModules(t testing.TB) (modules string, installed bool) {
	t.Helper()
	modules = filepath.Join(ModuleRoot(t), ".ci", "node_modules")
	_, err := os.Stat(modules)
	if err != nil && underCI() {
		missing(t, npmTools, howToGetNPMTools)
	}
	return modules, err == nil
}

// EditorModules skips a test unless the visual editor's libraries are installed.
func EditorModules(t testing.TB) {
	t.Helper()
	VisualEditor(t, exists(filepath.Join(ModuleRoot(t), "views", "admin", "editor", "node_modules")))
}

// VisualEditor skips a test unless the visual editor is built.
func VisualEditor(t testing.TB, built bool) {
	t.Helper()
	if !built {
		missing(t, "the visual editor", "go generate ./views/admin/editor")
	}
}

// Commit returns a folder, only to be read, with the commit of this repository that has a hash.
// The folder is kept between runs, because Go's build cache knows a package by its place.
func Commit(t testing.TB, commit string) string {
	t.Helper()
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = t.TempDir()
	}
	dir := filepath.Join(cache, "imprint-tests", commit)
	if exists(dir) {
		return dir
	}
	// Another run may be unpacking it too, or this one may be cut short.
	partial := dir + "." + rand.Text()
	defer func() { _ = os.RemoveAll(partial) }()
	unpack(t, commit, partial)
	if err := os.Rename(partial, dir); err != nil && !exists(dir) {
		t.Fatal(err)
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func unpack(t testing.TB, commit, dir string) {
	t.Helper()
	export := exec.Command(Program(t, "git", "apt-get install git"), "archive", "--format=zip", commit)
	export.Dir = ModuleRoot(t)
	packed, err := export.Output()
	if err != nil {
		missing(t, "the commit "+commit, "git clone, or git fetch --unshallow")
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
}

func underCI() bool { return os.Getenv("CI") == "true" }

// FreeAddress returns a loopback host:port that nothing listened on a moment ago.
func FreeAddress(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(reserve(listener), listener.Close()); err != nil {
		t.Fatal(err)
	}
	return listener.Addr().String()
}

// reserve leaves a port in TIME_WAIT. A server that names it can listen there, but for a minute
// Linux gives it to nobody who asks for any port, however slow that server is to start.
func reserve(listener net.Listener) error {
	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }()
	server, err := listener.Accept()
	if err != nil {
		return err
	}
	return server.Close() // The side that closes first is the one that waits.
}

// Long marks a test that only runs under CI=true, which keeps a plain `go test ./...` under five minutes.
func Long(t testing.TB) {
	t.Helper()
	if !underCI() {
		t.Skip("a long test: run it with CI=true, as .ci/run does")
	}
}

func missing(t testing.TB, what, howToGet string) {
	t.Helper()
	stop := t.Skipf
	if underCI() {
		stop = t.Fatalf
	}
	stop("this test needs %s: %s", what, howToGet)
}

// ModuleRoot returns the folder that holds go.mod.
func ModuleRoot(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("the working directory is outside the module")
	return ""
}
