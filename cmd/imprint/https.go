package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/web/https"
)

type httpsFlags struct {
	HTTPS         bool   `name:"https" help:"Get and renew certificates for --admin-url and --base-url, and serve both over HTTPS. This accepts the certificate authority's terms."`
	HTTPSAddr     string `name:"https-addr" default:":443" help:"Where HTTPS listens, with --https."`
	HTTPAddr      string `name:"http-addr" default:":80" help:"Where plain HTTP is redirected, with --https."`
	ACMEEmail     string `name:"acme-email" placeholder:"ADDRESS" help:"A contact for the certificate authority."`
	ACMEDirectory string `name:"acme-directory" placeholder:"URL" help:"Use this certificate authority instead of Let's Encrypt."`
}

// front is what --https adds to a server.
type front struct {
	secure, plain net.Listener
	certificates  *https.Certificates
	// baseURL is empty when the public side is elsewhere.
	adminURL, baseURL string
}

func (f httpsFlags) listenInFront() (*front, error) {
	secure, err := listen("--https-addr", f.HTTPSAddr)
	if err != nil {
		return nil, err
	}
	plain, err := listen("--http-addr", f.HTTPAddr)
	if err != nil {
		return nil, errors.Join(err, secure.Close())
	}
	return &front{secure: secure, plain: plain}, nil
}

func (f *front) close() {
	_ = f.secure.Close() // Its server has usually closed it.
	_ = f.plain.Close()
}

func certifiableHost(flag, origin string) (string, error) {
	host, err := https.HostOf(origin)
	if err != nil {
		return "", usageError{fmt.Errorf("--https needs %s: %w", flag, err)}
	}
	return host, nil
}

// prepareCertificates refuses what could never work. What may come right by itself, such as the DNS, is retried.
func (f httpsFlags) prepareCertificates(p *process, s *server) error {
	s.front.adminURL = s.config.AdminURL
	adminHost, err := certifiableHost("--admin-url", s.front.adminURL)
	if err != nil {
		return err
	}
	authority, err := url.Parse(cmp.Or(f.ACMEDirectory, autocert.DefaultACMEDirectory))
	if err != nil || authority.Hostname() == "" {
		return usageError{errors.New("--acme-directory takes an address, such as https://ca.example.com/directory")}
	}
	config := https.Config{
		// Each authority has a folder, so that a certificate from a trial is never served for real.
		Hosts: []string{adminHost}, Dir: filepath.Join(s.config.Store.Dir(), "certificates", authority.Hostname()),
		Directory: authority.String(), Email: f.ACMEEmail, Log: s.config.Log,
	}
	if s.public != nil {
		hosting, err := s.config.Publisher.Hosting(p.ctx)
		if err != nil {
			return err
		}
		s.front.baseURL = hosting.BaseURL
		host, err := certifiableHost("--base-url, or --public-addr off", hosting.BaseURL)
		if err != nil {
			return err
		} else if host == adminHost {
			return usageError{fmt.Errorf("--admin-url and --base-url are both at %s: give the back-office a host of its own, such as cms.example.com", host)}
		}
		config.Hosts = append(config.Hosts, host)
	}
	// A private authority may see names that this machine does not.
	if f.ACMEDirectory == "" {
		config.LookUp = net.DefaultResolver.LookupHost
	}
	// Certificates that cannot be kept would be ordered again at each start, until the authority refuses.
	cache := autocert.DirCache(config.Dir)
	if _, err := os.Stat(filepath.Join(config.Dir, adminHost)); err != nil {
		if err := errors.Join(cache.Put(p.ctx, "probe", nil), cache.Delete(p.ctx, "probe")); err != nil {
			return fmt.Errorf("cannot keep certificates in %s: give Imprint's user write permission there (%w)", config.Dir, err)
		}
	}
	s.front.certificates = https.New(config)
	s.config.Certificates = s.front.certificates
	return nil
}

// serve starts both listeners, and then asks for the certificates.
func (f *front) serve(ctx context.Context, group *errgroup.Group, admin, public http.Handler, log *slog.Logger) {
	sites := []https.Site{{Origin: f.adminURL, Handler: admin}}
	if f.baseURL != "" {
		sites = append(sites, https.Site{Origin: f.baseURL, Handler: public})
	}
	redirect := f.certificates.Redirect(sites)
	group.Go(func() error { return serveUntil(ctx, f.plain, redirect, log) })
	group.Go(func() error {
		return serveUntil(ctx, tls.NewListener(f.secure, f.certificates.TLSConfig()), https.Route(sites), log)
	})
	// An order cannot be cancelled, so a shutdown does not wait for it.
	go f.certificates.Run(ctx)
}
