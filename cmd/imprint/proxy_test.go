package main

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/imprint-cms/imprint/publish/testenv"
)

// nginxConfig ignores Vary, as several CDNs do.
const nginxConfig = `daemon off; master_process off; pid nginx.pid;
events {}
http {
	access_log off;
	client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
	proxy_cache_path cache keys_zone=imprint:1m use_temp_path=off;
	server {
		listen %s;
		location / {
			proxy_pass http://%s;
			proxy_cache imprint;
			proxy_ignore_headers Vary;
			add_header X-Cache $upstream_cache_status always;
		}
	}
}`

// startProxy puts nginx at the shell's base URL, and returns the folder of its cache.
func startProxy(t *testing.T, sh *shell, edgeAddress string) string {
	program := testenv.Program(t, "nginx", "apt-get install nginx")
	nginx := exec.CommandContext(t.Context(), program, "-p", sh.dir, "-e", "stderr", "-c", sh.write("nginx.conf", fmt.Sprintf(nginxConfig, sh.address, edgeAddress)))
	nginx.Stderr = t.Output()
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = nginx.Wait() }) // It is killed as the test ends.
	eventually(t, "nginx answers", func() bool { return askHealth(t.Context(), sh.baseURL+"/healthz") == nil })
	return filepath.Join(sh.dir, "cache")
}

func servesRelease(edgeAddress string, purge []byte) bool {
	var wanted struct{ Release string }
	response, err := http.Head("http://" + edgeAddress + "/api/index.json")
	return err == nil && response.Body.Close() == nil && json.Unmarshal(purge, &wanted) == nil && response.Header.Get("Imprint-Release") == wanted.Release
}

func TestAPublishIsConfirmedThroughACachingProxy(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const secret = "shared with the webhook"
	sh, edgeAddress := newShell(t).publishDemo(), testenv.FreeAddress(t)
	sh.start("http://"+edgeAddress, "edge", "--bucket", "data/bucket", "--public-addr", edgeAddress)
	cache := startProxy(t, sh, edgeAddress)

	visit := func(path, accept, wantType, wantCache string) reply {
		t.Helper()
		got := ask(t, http.MethodGet, sh.baseURL+path, "Accept", accept)
		if got.header.Get("Content-Type") != wantType || got.header.Get("X-Cache") != wantCache {
			t.Errorf("%s for %s: want %s and %s, got %v", path, accept, wantType, wantCache, got.header)
		}
		return got
	}
	visit("/en/about/", "text/markdown", typeMarkdown, "MISS")
	visit("/en/about/", browserAccept, typeHTML, "MISS")
	visit("/en/about/", browserAccept, typeHTML, "HIT")
	visit("/en/missing/", "text/markdown", typeMarkdown, "MISS")
	visit("/en/missing/", browserAccept, typeHTML, "MISS")
	visit("/api/index.json", "*/*", typeJSON, "MISS")
	visit("/api/index.json", "*/*", typeJSON, "HIT")
	visit("/readyz", "*/*", typeJSON, "MISS")
	visit("/readyz", "*/*", typeJSON, "MISS")

	webhook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		signature := hmac.New(sha256.New, []byte(secret))
		signature.Write(append([]byte(r.Header.Get("Imprint-Timestamp")+"."), body...))
		if r.Header.Get("Imprint-Signature") != fmt.Sprintf("sha256=%x", signature.Sum(nil)) {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		if !servesRelease(edgeAddress, body) {
			t.Error("purged before the edge had followed the pointer, so the old release could be cached again")
		}
		files, _ := filepath.Glob(filepath.Join(cache, "*"))
		for _, file := range files {
			_ = os.Remove(file) // A file that stayed would fail the confirmation.
		}
	}))
	defer webhook.Close()

	sh.importEdited("Why we started", "How it began")
	sh.env = append(sh.env, "IMPRINT_WEBHOOK_SECRET=wrong", "IMPRINT_PURGE_WEBHOOK="+webhook.URL)
	wantText(t, sh.exits(1, "publish", "--wait"), "Release 2 is live", "published, not yet confirmed", "same secret")
	wantNoText(t, visit("/en/about/", browserAccept, typeHTML, "HIT").body, "How it began")

	sh.env = append(sh.env, "IMPRINT_WEBHOOK_SECRET="+secret)
	said := sh.ok("publish", "--wait")
	wantText(t, said, "Live, confirmed at "+sh.baseURL)
	wantNoText(t, said, secret)
	wantText(t, visit("/en/about/", browserAccept, typeHTML, "MISS").body, "How it began")

	sh.importEdited("Why we started", "The first years")
	wantText(t, sh.ok("publish", "--wait"), "Release 3 is live", "Live, confirmed")
	wantText(t, visit("/en/about/", browserAccept, typeHTML, "MISS").body, "The first years")
	wantText(t, sh.ok("verify", sh.baseURL), "No check failed")
}
