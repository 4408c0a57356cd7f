package bucket_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
)

// large takes two parts.
var large = sync.OnceValue(func() []byte {
	data := make([]byte, 8<<20+12345)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
})

func wantStream(t *testing.T, b bucket.Bucket, key string, offset int64, whole []byte) {
	t.Helper()
	stream, err := bucket.Streaming(b).Read(t.Context(), key, offset)
	must(t, err)
	rest, err := io.ReadAll(stream)
	must(t, errors.Join(err, stream.Close()))
	if stream.Size != int64(len(whole)) || !bytes.Equal(rest, whole[offset:]) {
		t.Errorf("%s from %d: got %d bytes of %d, want the rest of %d", key, offset, len(rest), stream.Size, len(whole))
	}
}

func testStreams(t *testing.T, b bucket.Bucket) {
	streams := bucket.Streaming(b)
	for key, body := range map[string][]byte{"stream/empty": nil, "stream/small": []byte("small"), "stream/large": large()} {
		must(t, streams.Upload(t.Context(), key, bytes.NewReader(body), bucket.Meta{}))
		wantStream(t, b, key, 0, body)
		info, err := streams.Stat(t.Context(), key)
		must(t, err)
		if info.Size != int64(len(body)) || info.Stamp == "" {
			t.Errorf("%s: got %+v", key, info)
		}
	}
	wantStream(t, b, "stream/large", 8<<20-1, large())

	broken := errors.New("the source broke")
	if err := streams.Upload(t.Context(), "stream/cut", io.MultiReader(bytes.NewReader(large()), iotest.ErrReader(broken)), bucket.Meta{}); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	_, statErr := streams.Stat(t.Context(), "stream/cut")
	_, readErr := streams.Read(t.Context(), "stream/cut", 0)
	if !errors.Is(statErr, bucket.ErrNotFound) || !errors.Is(readErr, bucket.ErrNotFound) {
		t.Errorf("an upload that was cut short left something: %v, %v", statErr, readErr)
	}
	objects, err := streams.Inventory(t.Context(), "stream/")
	must(t, err)
	if len(objects) != 3 || objects[1].Size != int64(len(large())) || time.Since(objects[1].Modified).Abs() > time.Hour {
		t.Errorf("got %+v", objects)
	}
}

func TestABucketThatCannotStreamIsServedThroughMemory(t *testing.T) {
	t.Parallel()
	b := struct{ bucket.Bucket }{bucket.NewDirectory(t.TempDir())}
	must(t, bucket.Streaming(b).Upload(t.Context(), "key", bytes.NewReader([]byte("body")), bucket.Meta{}))
	wantStream(t, b, "key", 1, []byte("body"))
}

// sendPart answers as the store would, but with only the first bytes of the body.
func sendPart(w http.ResponseWriter, r *http.Request, store http.Handler, length int) {
	whole := httptest.NewRecorder()
	store.ServeHTTP(whole, r)
	for name, values := range whole.Header() {
		w.Header()[name] = values
	}
	w.Header().Set("Content-Length", strconv.Itoa(whole.Body.Len()))
	w.WriteHeader(whole.Code)
	_, _ = w.Write(whole.Body.Next(length))
	_ = http.NewResponseController(w).Flush()
}

func TestTransfersGoOnFromWhereTheyBroke(t *testing.T) {
	t.Parallel()
	var parts atomic.Int64
	b := buckettest.StartFake(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		switch query := r.URL.Query(); {
		case r.Method == http.MethodGet:
			sendPart(w, r, store, 3<<20)
		case query.Has("partNumber") && parts.Add(1) == 2:
			buckettest.Refuse(w, http.StatusServiceUnavailable, "SlowDown", "")
		case query.Has("uploadId") && r.Method == http.MethodPost:
			answer := httptest.NewRecorder()
			store.ServeHTTP(answer, r)
			if answer.Code == http.StatusOK {
				buckettest.Refuse(w, http.StatusGatewayTimeout, "Timeout", "")
			} else {
				buckettest.Refuse(w, http.StatusNotFound, "NoSuchUpload", "")
			}
		default:
			store.ServeHTTP(w, r)
		}
	}).Open(t)
	must(t, bucket.Streaming(b).Upload(t.Context(), "large", bytes.NewReader(large()), bucket.Meta{}))
	if parts.Load() != 3 {
		t.Errorf("two parts and one failure took %d requests", parts.Load())
	}
	wantStream(t, b, "large", 0, large())
}

func TestAStalledBodyIsGivenUpButASlowOneIsNot(t *testing.T) {
	t.Parallel()
	const patience, body = 2 * time.Second, "a body that is sent one byte at a time, for longer than anyone's patience"
	var stalled atomic.Bool
	server := buckettest.StartFake(t, func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if r.Method != http.MethodGet {
			store.ServeHTTP(w, r)
			return
		}
		sendPart(w, r, store, 0)
		if stalled.Load() {
			<-r.Context().Done()
			return
		}
		for i := range len(body) {
			time.Sleep(patience / 40)
			_, _ = io.WriteString(w, body[i:i+1])
			_ = http.NewResponseController(w).Flush()
		}
	})
	put(t, server.Open(t), "key", body)
	location, err := bucket.ParseLocation(server.URL)
	must(t, err)
	b, err := bucket.OpenS3(t.Context(), location, server.Getenv, patience)
	must(t, err)
	wantBody(t, b, "key", body)

	stalled.Store(true)
	_, err = b.Get(t.Context(), "key")
	wantFailure(t, err, bucket.Unreachable, "no answer from the store")
	stream, err := bucket.Streaming(b).Read(t.Context(), "key", 0)
	must(t, err)
	_, err = io.ReadAll(stream)
	wantFailure(t, err, bucket.Unreachable, "no answer from the store")
	must(t, stream.Close())
}
