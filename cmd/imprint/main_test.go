package main

import (
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/imprint-cms/imprint/publish/testenv"
)

// This test runs in-process, which also links every command into the test binary:
// without that, `go test` could answer from its cache after one of them changed.
func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	for _, command := range newParser().Model.Leaves(false) {
		var out strings.Builder
		args := append(strings.Fields(command.Path()), "--help")
		if code := run(&process{ctx: t.Context(), stdout: &out, stderr: &out}, args); code != 0 {
			t.Errorf("%v: exit %d", args, code)
		}
		wantText(t, out.String(), "Usage: imprint "+command.Path(), "Example:")
	}
}

func TestEveryFlagHasAVariableButTheDangerousOnes(t *testing.T) {
	for _, command := range newParser().Model.Leaves(false) {
		for _, flag := range command.Flags {
			if dangerous := slices.Contains([]string{"take-over", "replace", "merge", "yes", "only", "trust-clock"}, flag.Name); hasVariable(flag) == dangerous {
				t.Errorf("%s --%s has the variables %v", command.Path(), flag.Name, flag.Envs)
			}
		}
	}
}

func hasVariable(flag *kong.Flag) bool {
	return len(flag.Envs) == 1 && strings.HasPrefix(flag.Envs[0], "IMPRINT_")
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	wantText(t, sh.exits(2), "Usage: imprint")
	wantText(t, sh.exits(2, "pubish"), `did you mean "publish"`)
	wantText(t, sh.exits(2, "publish", "--fast"), "--fast", "--help")
	wantText(t, sh.exits(2, "rollback", "last"), "<number>")
	wantText(t, sh.exits(2, "edge"), "--bucket")
	wantText(t, sh.exits(2, "edge", "--bucket", "b", "--public-addr", "8081"), "--public-addr", "like 127.0.0.1:8080")
	wantText(t, sh.exits(2, "edge", "--bucket", "b", "--trusted-proxy", "nginx"), "--trusted-proxy", "like 10.0.0.0/8")
	wantText(t, sh.ok("version"), "imprint")
}

func TestOnlySomeCommandsCreateADatabase(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	for _, command := range []string{"publish", "export", "releases", "rollback 1", "check", "versions list", "user list"} {
		wantText(t, sh.exits(1, strings.Fields(command)...), "data")
	}
	if entries, err := os.ReadDir(sh.dir); err != nil || len(entries) > 0 {
		t.Errorf("left behind: %v, %v", entries, err)
	}
}

func TestVariablesStandInForFlags(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "IMPRINT_DATA=elsewhere", "IMPRINT_BUCKET=public", "IMPRINT_NOTE=From a variable")
	sh.env = append(sh.env, "IMPRINT_PUBLIC_ADDR="+sh.address, "IMPRINT_BASE_URL=http://127.0.0.1:1")
	sh.publishDemo()
	sh.start(sh.baseURL, "edge")

	wantText(t, sh.ok("releases"), "From a variable")
	wantText(t, ask(t, http.MethodGet, sh.baseURL+"/api/v1/company.json").body, `"url": "`+sh.baseURL+`"`) // The flag won.
	if _, err := os.Stat(filepath.Join(sh.dir, "elsewhere", "imprint.db")); err != nil {
		t.Error(err)
	}
}

func TestTheEdgeRefusesAPortInUseAndStopsOnSIGTERM(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	running := sh.startEdge("empty")
	wantText(t, sh.exits(1, "edge", "--bucket", "empty", "--public-addr", sh.address), sh.address+" is already in use", "--public-addr")

	wantText(t, running.output(), "Public site: "+sh.baseURL)
	if code := running.stop(); code != 0 {
		t.Errorf("exit %d:\n%s", code, running.output())
	}
	if connection, err := net.Dial("tcp", sh.address); err == nil {
		_ = connection.Close()
		t.Error("the port is still open")
	}
}

func TestServeRunsTheDemoRefusesAPortInUseAndStopsOnSIGTERM(t *testing.T) {
	t.Parallel()
	sh, admin := newShell(t), testenv.FreeAddress(t)
	running := sh.start("http://"+admin, "serve", "--demo", "--admin-addr", admin, "--public-addr", sh.address)
	eventually(t, "the demo is live", func() bool { return ask(t, http.MethodGet, sh.baseURL+"/readyz").status == http.StatusOK })
	wantText(t, sh.ok("verify", sh.baseURL), "No check failed")
	wantText(t, sh.exits(1, "serve", "--admin-addr", admin, "--public-addr", "off"), admin+" is already in use", "--admin-addr")

	if code := running.stop(); code != 0 {
		t.Errorf("exit %d:\n%s", code, running.output())
	}
	sh.start("http://"+admin, "serve", "--demo", "--admin-addr", admin, "--public-addr", "off").stop()
	wantText(t, sh.ok("publish", "--data", "demo-data", "--base-url", sh.baseURL), "Nothing changed: release 1")
}
