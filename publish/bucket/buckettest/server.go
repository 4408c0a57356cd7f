// Package buckettest runs S3-compatible stores on loopback for tests.
package buckettest

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/testenv"
)

const (
	bucketName = "imprint"
	prefix     = "site"
	accessKey  = "test-access-key"
	secretKey  = "test-secret-key"
)

// Server is a running store with one empty bucket. It stops when its test ends.
type Server struct {
	// URL is an s3:// location, with a prefix.
	URL string
	// Env holds the keys as NAME=value, for a child process.
	Env []string
	// Stop ends the server early, for a test of an outage.
	Stop func()
	// Dir is where versitygw keeps the objects under URL, as files.
	Dir string

	endpoint string
}

func newServer(t testing.TB, endpoint string, stop func()) *Server {
	s := &Server{
		Env: []string{
			"AWS_ACCESS_KEY_ID=" + accessKey, "AWS_SECRET_ACCESS_KEY=" + secretKey,
			"AWS_SESSION_TOKEN=", "AWS_EC2_METADATA_DISABLED=true",
		},
		Stop: sync.OnceFunc(stop), endpoint: endpoint,
	}
	s.URL = s.URLFor(prefix)
	t.Cleanup(s.Stop)
	return s
}

// URLFor is the location of another prefix in the same bucket.
func (s *Server) URLFor(prefix string) string {
	return "s3://" + bucketName + "/" + prefix + "?endpoint=" + s.endpoint + "&region=us-east-1"
}

// Getenv reads Env, and nothing else.
func (s *Server) Getenv(name string) string {
	for _, entry := range s.Env {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// Open returns the bucket at URL.
func (s *Server) Open(t testing.TB) bucket.Bucket {
	t.Helper()
	location, err := bucket.ParseLocation(s.URL)
	if err != nil {
		t.Fatal(err)
	}
	b, err := bucket.Open(t.Context(), location, s.Getenv)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// Meta returns what the store would send with a key under URL.
func (s *Server) Meta(t testing.TB, key string) bucket.Meta {
	t.Helper()
	client := s3.New(s3.Options{
		Region: "us-east-1", BaseEndpoint: &s.endpoint, UsePathStyle: true,
		Credentials: credentials.NewStaticCredentialsProvider(accessKey, secretKey, ""),
	})
	input := &s3.HeadObjectInput{Bucket: new(bucketName), Key: new(prefix + "/" + key)}
	head, err := client.HeadObject(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return bucket.Meta{ContentType: aws.ToString(head.ContentType), CacheControl: aws.ToString(head.CacheControl)}
}

// StartS3 runs versitygw, which checks signatures and honours conditional PUT.
func StartS3(t testing.TB) *Server {
	t.Helper()
	program := testenv.Program(t, "versitygw", "go install github.com/versity/versitygw/cmd/versitygw@v1.8.0")
	root, address := t.TempDir(), testenv.FreeAddress(t)
	if err := os.Mkdir(filepath.Join(root, bucketName), 0o755); err != nil {
		t.Fatal(err)
	}
	var output bytes.Buffer
	command := exec.Command(program, "--port", address, "--access", accessKey, "--secret", secretKey,
		"--quiet", "--keep-alive", "posix", root)
	command.Env = []string{"AWS_EC2_METADATA_DISABLED=true"}
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	server := newServer(t, "http://"+address, func() {
		_ = command.Process.Kill() // It may have ended already.
		_ = command.Wait()
	})
	server.Dir = filepath.Join(root, bucketName, prefix)
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if connection, err := net.Dial("tcp", address); err == nil {
			_ = connection.Close()
			return server
		}
	}
	server.Stop()
	t.Fatalf("versitygw did not start: %s", &output)
	return nil
}
