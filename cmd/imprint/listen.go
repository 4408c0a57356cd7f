package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

// shutdownGrace is how long requests in flight get to finish.
const shutdownGrace = 8 * time.Second

func listen(flag, address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, usageError{fmt.Errorf("%s: %q is not an address: write it like 127.0.0.1:8080, or :8080 for every interface", flag, address)}
	}
	listener, err := net.Listen("tcp", address)
	switch {
	case err == nil:
		return listener, nil
	case strings.Contains(err.Error(), "in use"), strings.Contains(err.Error(), "Only one usage"): // Unix, Windows
		return nil, fmt.Errorf("%s is already in use: stop the program that is using it, or choose another port with %s", address, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on %s: give Imprint CAP_NET_BIND_SERVICE, as docs/imprint.service does, or choose a port above 1023 with %s", address, flag)
	}
	return nil, fmt.Errorf("cannot listen on %s: choose another address with %s (%w)", address, flag, err)
}

// originOf is an address that reaches a listener from this machine, or from a container's host.
func originOf(listener net.Listener, loopbackName string) string {
	address := listener.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if address.IP.IsUnspecified() || host == "127.0.0.1" {
		host = loopbackName
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}

// serveUntil serves until ctx ends, then lets the requests in flight finish.
func serveUntil(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:           handler,
		ErrorLog:          slog.NewLogLogger(withoutHandshakes{log.Handler()}, slog.LevelWarn),
		MaxHeaderBytes:    64 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      3 * time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// withoutHandshakes keeps the internet's scanners from filling the log.
type withoutHandshakes struct{ slog.Handler }

func (h withoutHandshakes) Handle(ctx context.Context, record slog.Record) error {
	if strings.HasPrefix(record.Message, "http: TLS handshake error") {
		return nil
	}
	return h.Handler.Handle(ctx, record)
}
