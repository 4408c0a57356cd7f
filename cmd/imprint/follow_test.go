package main

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
	"github.com/imprint-cms/imprint/publish/testenv"
)

func TestTheServerAnswersFromMemoryWhileTheStoreHangs(t *testing.T) {
	t.Parallel()
	var hanging atomic.Bool
	var gaveUp atomic.Int64
	store := buckettest.StartFake(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if hanging.Load() && strings.Contains(r.Header.Get("Authorization"), "server-key") {
			<-r.Context().Done()
			gaveUp.Add(1)
			return
		}
		store.ServeHTTP(w, r)
	})
	sh, admin := newShell(t, store.Env...).publishDemo("--bucket", store.URL), testenv.FreeAddress(t)
	server := *sh
	server.env = append(slices.Clone(sh.env), "AWS_ACCESS_KEY_ID=server-key")
	server.start("http://"+admin, "serve", "--admin-addr", admin, "--public-addr", sh.address)
	eventually(t, "the page is served", func() bool { return ask(t, http.MethodGet, sh.baseURL+"/en/about/").status == http.StatusOK })
	// Until then the server may hold the publish lock, and would keep it while its store hangs.
	eventually(t, "the release is confirmed", func() bool { return strings.Contains(sh.ok("releases"), "confirmed") })

	hanging.Store(true)
	sh.importEdited("Why we started", "How it began")
	sh.ok("publish")
	wantText(t, ask(t, http.MethodGet, sh.baseURL+"/healthz").body, "ok")
	wantText(t, ask(t, http.MethodGet, sh.baseURL+"/en/about/").body, "Why we started")
	if gaveUp.Load() > 0 {
		t.Error("the answers came only once a read of the store had timed out")
	}
}
