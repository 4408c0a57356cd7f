package buckettest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
)

// Quirk handles a request in a store's place, and may pass it on.
type Quirk func(w http.ResponseWriter, r *http.Request, store http.Handler)

// Quirky starts one store for each way in which real ones are known to differ from AWS.
func Quirky(t testing.TB) map[string]*Server {
	t.Helper()
	return map[string]*Server{
		"refuses checksums":     StartFake(t, refuseHeaders("X-Amz-Checksum-", "X-Amz-Sdk-Checksum-", "X-Amz-Trailer")),
		"refuses ACLs":          StartFake(t, refuseHeaders("X-Amz-Acl", "X-Amz-Grant-")),
		"refuses conditions":    StartFake(t, refuseHeaders("If-Match", "If-None-Match")),
		"ignores conditions":    StartFake(t, ignoreConditions),
		"needs a bare ETag":     StartFake(t, needBareETag),
		"throttles the pointer": StartFake(t, throttlePointer()),
		"pages its lists":       StartFake(t, pageLists),
		"rewrites a header":     StartFake(t, rewriteAcceptEncoding),
		"needs equal parts":     StartFake(t, needEqualParts()),
	}
}

// StartFake runs a store in memory behind a quirk. It checks no signature.
func StartFake(t testing.TB, quirk Quirk) *Server {
	t.Helper()
	backend := s3mem.New()
	if err := backend.CreateBucket(bucketName); err != nil {
		t.Fatal(err)
	}
	store := gofakes3.New(backend).Server()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { quirk(w, r, store) }))
	return newServer(t, server.URL, server.Close)
}

// Refuse answers with an S3 error document.
func Refuse(w http.ResponseWriter, status int, code, message string) {
	w.Header().Set("Content-Type", "application/xml")
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, "<Error><Code>%s</Code><Message>%s</Message></Error>", code, message)
}

func refuseHeaders(prefixes ...string) Quirk {
	return func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		for name := range r.Header {
			for _, prefix := range prefixes {
				if strings.HasPrefix(name, prefix) {
					Refuse(w, http.StatusNotImplemented, "NotImplemented", name+" is not supported")
					return
				}
			}
		}
		store.ServeHTTP(w, r)
	}
}

func ignoreConditions(w http.ResponseWriter, r *http.Request, store http.Handler) {
	r.Header.Del("If-Match")
	r.Header.Del("If-None-Match")
	store.ServeHTTP(w, r)
}

func needBareETag(w http.ResponseWriter, r *http.Request, store http.Handler) {
	if tag := r.Header.Get("If-Match"); strings.Contains(tag, `"`) {
		Refuse(w, http.StatusPreconditionFailed, "PreconditionFailed", "the ETag differs")
		return
	} else if tag != "" {
		r.Header.Set("If-Match", `"`+tag+`"`)
	}
	store.ServeHTTP(w, r)
}

// throttlePointer refuses every other write of the pointer, starting with the first.
func throttlePointer() Quirk {
	var writes atomic.Int64
	return func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if r.Method == http.MethodPut && strings.HasSuffix(r.URL.Path, "/live.json") && writes.Add(1)%2 == 1 {
			Refuse(w, http.StatusTooManyRequests, "TooManyRequests", "one write a second")
			return
		}
		store.ServeHTTP(w, r)
	}
}

func pageLists(w http.ResponseWriter, r *http.Request, store http.Handler) {
	if query := r.URL.Query(); query.Has("list-type") {
		query.Set("max-keys", "3")
		r.URL.RawQuery = query.Encode()
	}
	store.ServeHTTP(w, r)
}

// rewriteAcceptEncoding fails a signature that covers that header, as Google Cloud Storage does.
func rewriteAcceptEncoding(w http.ResponseWriter, r *http.Request, store http.Handler) {
	if strings.Contains(r.Header.Get("Authorization"), "accept-encoding") {
		Refuse(w, http.StatusForbidden, "SignatureDoesNotMatch", "a signed header was changed on the way")
		return
	}
	store.ServeHTTP(w, r)
}

// needEqualParts refuses, as R2 does, a part that is larger than the first or follows a smaller one.
func needEqualParts() Quirk {
	var mu sync.Mutex
	sizes := map[string][]int64{}
	return func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if query := r.URL.Query(); query.Has("partNumber") {
			mu.Lock()
			parts := append(sizes[query.Get("uploadId")], r.ContentLength)
			sizes[query.Get("uploadId")] = parts
			mu.Unlock()
			if len(parts) > 1 && (parts[len(parts)-2] != parts[0] || r.ContentLength > parts[0]) {
				Refuse(w, http.StatusBadRequest, "InvalidPart", "all parts but the last must have one size")
				return
			}
		}
		store.ServeHTTP(w, r)
	}
}
