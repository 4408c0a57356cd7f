package browsertest_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/browsertest"
)

// witness keeps the failures that the helpers report.
type witness struct {
	testing.TB
	failures string
}

func (w *witness) Errorf(format string, args ...any) { w.failures += fmt.Sprintf(format+"\n", args...) }

func TestAFaultyPageFailsItsTest(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "style-src 'self'")
		w.WriteHeader(http.StatusNotFound)
		if r.URL.Path == "/page" {
			_, _ = io.WriteString(w, `<!doctype html><p style="color:red">Text</p><img src="/lost.png">
				<script>console.error("logged"); console.error("expected"); throw new Error("thrown")</script>`)
		}
	}))
	defer server.Close()

	seen := &witness{}
	t.Run("visit", func(t *testing.T) {
		seen.TB = t
		ctx := browsertest.Start(seen, "expected")
		browsertest.Do(t, ctx, chromedp.Navigate(server.URL+"/page"))
		browsertest.Axe(seen, ctx)
	})
	if seen.Skipped() {
		t.SkipNow()
	}
	wanted := []string{"Content Security Policy", "lost.png", "logged", "thrown"}
	if _, hasAxe := testenv.OptionalNodeModules(t); hasAxe {
		wanted = append(wanted, "dark theme: /page: image-alt", "light theme: /page: image-alt")
	}
	for _, want := range wanted {
		if !strings.Contains(seen.failures, want) {
			t.Errorf("no failure mentions %q:\n%s", want, seen.failures)
		}
	}
	for _, unwanted := range []string{"expected", "(Not Found) " + server.URL + "/page"} {
		if strings.Contains(seen.failures, unwanted) {
			t.Errorf("a failure mentions %q:\n%s", unwanted, seen.failures)
		}
	}
}
