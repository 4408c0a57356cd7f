// Package testenv finds what tests need from the machine. A test that lacks something
// skips and says how to get it, except under CI=true, where it fails.
package testenv

import (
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
	modules := filepath.Join(moduleRoot(t), ".ci", "node_modules")
	if _, err := os.Stat(modules); err != nil {
		missing(t, "the npm tools", "npm ci --prefix .ci")
	}
	return modules
}

// FreeAddress returns a loopback host:port that nothing listened on a moment ago.
func FreeAddress(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	if err := listener.Close(); err != nil {
		t.Fatal(err)
	}
	return listener.Addr().String()
}

func missing(t testing.TB, what, howToGet string) {
	t.Helper()
	stop := t.Skipf
	if os.Getenv("CI") == "true" {
		stop = t.Fatalf
	}
	stop("this test needs %s: %s", what, howToGet)
}

func moduleRoot(t testing.TB) string {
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
