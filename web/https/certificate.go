// Package https lets one server face the internet alone: it gets and renews certificates, and routes by host.
package https

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	// Let's Encrypt allows five failed validations an hour, and one attempt makes two.
	// The first retries are sooner, for someone who is correcting a mistake.
	firstPause    = 5 * time.Minute
	longestPause  = time.Hour
	checkInterval = time.Minute
)

// Config says which certificates to get, and from whom.
type Config struct {
	Hosts []string
	// Dir keeps the account's key and the certificates.
	Dir string
	// Directory is the authority's ACME address. Email, which may be empty, is where it may write.
	Directory, Email string
	// Transport, which may be nil, carries the requests to it.
	Transport http.RoundTripper
	// LookUp, which may be nil, resolves a host before the authority is asked.
	LookUp func(ctx context.Context, host string) ([]string, error)
	Log    *slog.Logger
}

// Certificates keeps a certificate for each host.
type Certificates struct {
	config    Config
	manager   *autocert.Manager
	authority *authority

	mu     sync.Mutex
	status []Status
}

// Status is where one host's certificate stands. Expires is zero until there is one.
type Status struct {
	Host    string
	Expires time.Time
	Retry   model.Retry
}

// New asks for nothing until Run.
func New(config Config) *Certificates {
	transport := cmp.Or(config.Transport, http.DefaultTransport)
	c := &Certificates{config: config, authority: &authority{transport: transport, problems: map[string]problem{}}}
	c.manager = &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		Email:      config.Email,
		Cache:      autocert.DirCache(config.Dir),
		HostPolicy: autocert.HostWhitelist(config.Hosts...),
		Client: &acme.Client{
			DirectoryURL: config.Directory,
			HTTPClient:   &http.Client{Transport: c.authority, Timeout: time.Minute},
		},
	}
	for _, host := range config.Hosts {
		c.status = append(c.status, Status{Host: host})
	}
	return c
}

// Status lists the hosts in the order that they were given.
func (c *Certificates) Status() []Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.status)
}

// TLSConfig serves the certificates, and answers the authority's challenges.
func (c *Certificates) TLSConfig() *tls.Config {
	config := c.manager.TLSConfig()
	config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		if slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}) {
			return c.manager.GetCertificate(hello)
		}
		// Only Run asks again after a failure, or visitors would use up the authority's patience.
		for _, status := range c.Status() {
			if strings.EqualFold(status.Host, hello.ServerName) && status.Expires.IsZero() && status.Retry.Failing() {
				return nil, errors.New("there is no certificate yet for " + status.Host)
			}
		}
		return c.certificate(hello.ServerName)
	}
	return config
}

// certificate is always the ECDSA one, so that no visitor can cause a second to be ordered.
func (c *Certificates) certificate(host string) (*tls.Certificate, error) {
	return c.manager.GetCertificate(&tls.ClientHelloInfo{
		ServerName:   host,
		CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	})
}

// Run gets each certificate without waiting for a visitor, then watches its renewals, until ctx ends.
// The authority must be able to reach TLSConfig or Redirect by then.
func (c *Certificates) Run(ctx context.Context) {
	for {
		for i, status := range c.Status() {
			if !status.Retry.Waiting(time.Now()) && ctx.Err() == nil {
				status = c.attempt(ctx, status)
				c.mu.Lock()
				c.status[i] = status
				c.mu.Unlock()
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(checkInterval):
		}
	}
}

func (c *Certificates) attempt(ctx context.Context, status Status) Status {
	leaf, err := c.obtain(ctx, status.Host)
	if leaf != nil && !leaf.NotAfter.Equal(status.Expires) {
		status.Expires = leaf.NotAfter
		c.config.Log.Info("serving a certificate", "host", status.Host, "until", leaf.NotAfter.Format(time.DateOnly))
	}
	if err == nil {
		status.Retry = model.Retry{}
		return status
	}
	now := time.Now()
	status.Retry = status.Retry.After(model.MessageOf(err), now, longestPause)
	// A name that does not resolve costs the authority nothing, and is looked up again at the next check.
	if _, asked := errors.AsType[refusal](err); asked && status.Retry.Next.Before(now.Add(firstPause)) {
		status.Retry.Next = now.Add(firstPause)
	}
	next := status.Retry.Next.Format(time.RFC3339)
	c.config.Log.Error("cannot get a certificate", "host", status.Host, "cause", err.Error(), "next", next)
	return status
}

// obtain returns a certificate beside an error if it is still valid, but should have been renewed.
func (c *Certificates) obtain(ctx context.Context, host string) (*x509.Certificate, error) {
	if _, err := c.manager.Cache.Get(ctx, host); err != nil && c.config.LookUp != nil {
		if err := checkDNS(ctx, host, c.config.LookUp); err != nil {
			return nil, err
		}
	}
	certificate, err := c.certificate(host)
	if err != nil {
		return nil, c.authority.explain(host, err)
	}
	// The manager renews by itself when a third of the life is left, or 30 days, and says nothing if that fails.
	leaf := certificate.Leaf
	if time.Until(leaf.NotAfter) < min(leaf.NotAfter.Sub(leaf.NotBefore)/4, 23*24*time.Hour) {
		day := leaf.NotAfter.Format(time.DateOnly)
		return leaf, c.authority.explain(host, fmt.Errorf("it expires on %s, and has not been renewed", day))
	}
	return leaf, nil
}
