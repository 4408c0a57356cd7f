package cdn_test

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/publish/cdn"
)

const (
	zone  = "0123456789abcdef0123456789abcdef"
	token = "hunter2"
)

func readSecret(value, file string) (cdn.Secret, error) {
	return cdn.ReadSecret(func(name string) string { return map[string]string{"TOKEN": value, "TOKEN_FILE": file}[name] }, "TOKEN")
}

func secret(t *testing.T) cdn.Secret {
	t.Helper()
	file := filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(file, []byte(token+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := readSecret("", file)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), token) {
		t.Errorf("got %v, want %q and no secret", err, text)
	}
}

func TestReadSecret(t *testing.T) {
	if s, err := readSecret("", ""); err != nil || s.IsSet() {
		t.Errorf("unset: %t, %v", s.IsSet(), err)
	}
	if s, err := readSecret(token, ""); err != nil || !s.IsSet() {
		t.Errorf("set: %t, %v", s.IsSet(), err)
	}
	for want, env := range map[string][2]string{
		"keep one": {token, "file"}, "check its path": {"", token}, "is empty": {"", os.DevNull}, "one line": {token + "\nmore", ""},
	} {
		_, err := readSecret(env[0], env[1])
		wantError(t, err, want)
	}
}

func TestSecretsNeverPrint(t *testing.T) {
	s := secret(t)
	config := cdn.Config{CloudflareZone: zone, CloudflareToken: s, WebhookURL: "https://hooks.example.com/" + token, WebhookSecret: s}
	var out bytes.Buffer
	for _, value := range []any{s, &s, config, struct{ inner cdn.Secret }{s}} {
		fmt.Fprintf(&out, "%v %+v %s %q", value, value, value, value)
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "value", value)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "value", value)
		if err := json.NewEncoder(&out).Encode(value); err != nil {
			t.Fatal(err)
		}
	}
	if strings.Contains(out.String(), token) || !strings.Contains(out.String(), "Cloudflare zone "+zone+", webhook at hooks.example.com") {
		t.Error(out.String())
	}
}

func TestValidate(t *testing.T) {
	for want, config := range map[string]cdn.Config{
		"32 hexadecimal":           {CloudflareZone: token, CloudflareToken: secret(t)},
		"IMPRINT_CLOUDFLARE_TOKEN": {CloudflareZone: zone},
		"no Cloudflare zone":       {CloudflareToken: secret(t)},
		"IMPRINT_WEBHOOK_SECRET":   {WebhookURL: "https://example.com/" + token},
		"must start with https":    {WebhookURL: "http://example.com/" + token, WebhookSecret: secret(t)},
	} {
		wantError(t, config.Validate(), want)
	}
	if err := (cdn.Config{}).Purge(t.Context(), "https://example.com", "id", nil); err != nil {
		t.Errorf("with nothing to purge: %v", err)
	}
}

func TestCloudflareIsPurgedInOneCall(t *testing.T) {
	calls := make(chan string, 10)
	api := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		calls <- fmt.Sprintf("%s %s %s %s", r.Method, r.URL.Path, r.Header.Get("Authorization"), body)
		_, _ = io.WriteString(w, `{"success":true}`)
	})
	config := cdn.Config{CloudflareZone: zone, CloudflareAPI: api.URL, CloudflareToken: secret(t)}
	for _, c := range []struct {
		paths []string
		want  string
	}{
		{[]string{"/en/", "/ż a"}, `{"hosts":["example.com"]}`},
		{slices.Repeat([]string{"/en/"}, 101), `{"hosts":["example.com"]}`},
		{nil, `{"hosts":["example.com"]}`},
	} {
		if err := config.Purge(t.Context(), "https://example.com/", "id", c.paths); err != nil || len(calls) != 1 {
			t.Fatalf("%d calls, %v", len(calls), err)
		}
		if got := <-calls; got != "POST /zones/"+zone+"/purge_cache Bearer "+token+" "+c.want {
			t.Errorf("got %s", got)
		}
	}
}

func TestWebhookIsSignedAndCalledEvenIfCloudflareFails(t *testing.T) {
	bodies := make(chan string, 1)
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		signature := hmac.New(sha256.New, []byte(token))
		signature.Write(fmt.Appendf(nil, "%s.%s", r.Header.Get("Imprint-Timestamp"), body))
		if r.Header.Get("Imprint-Signature") == fmt.Sprintf("sha256=%x", signature.Sum(nil)) {
			bodies <- string(body)
		}
		_, _ = io.WriteString(w, `{"success":false,"errors":[{"message":"bad token `+token+`"}]}`)
	})
	config := cdn.Config{CloudflareZone: zone, CloudflareAPI: server.URL, CloudflareToken: secret(t), WebhookURL: server.URL, WebhookSecret: secret(t)}
	wantError(t, config.Purge(t.Context(), "https://example.com", "id", nil), "bad token [hidden]")
	close(bodies)
	if got := <-bodies; got != `{"baseUrl":"https://example.com","release":"id","everything":true,"paths":[]}` {
		t.Errorf("got %q", got)
	}
}

func TestWebhookFailuresKeepItsAddressSecret(t *testing.T) {
	for status, want := range map[int]string{307: "not followed", 401: "same secret", 500: "answered 500"} {
		server := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/elsewhere" {
				t.Error("followed a redirect")
			}
			w.Header().Set("Location", "/elsewhere")
			http.Error(w, r.RequestURI, status)
		})
		config := cdn.Config{WebhookURL: server.URL + "/" + token + "?key=" + token, WebhookSecret: secret(t)}
		wantError(t, config.Purge(t.Context(), "https://example.com", "id", nil), want)
		server.Close()
		wantError(t, config.Purge(t.Context(), "https://example.com", "id", nil), "that it is running")
	}
}
