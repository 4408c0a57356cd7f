package bucket

import (
	"context"
	"net"
	"net/http"
	"time"
)

// stallTimeout is how long a request may make no progress. Three fit in a minute: our two attempts,
// and the one that net/http adds when a connection that it reused says nothing.
const stallTimeout = 18 * time.Second

func newHTTPClient(patience time.Duration) *http.Client {
	dialer := &net.Dialer{Timeout: 5 * time.Second}
	return &http.Client{
		Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment,
			DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
				connection, err := dialer.DialContext(ctx, network, address)
				if err != nil {
					return nil, err
				}
				return stallingConn{connection, patience}, nil
			},
			TLSHandshakeTimeout: 10 * time.Second,
			IdleConnTimeout:     patience * 3 / 4,
			MaxIdleConnsPerHost: 64,
			// Headers and a small body leave in one write.
			WriteBufferSize:    32 << 10,
			DisableCompression: true,
		},
		// A redirect means the wrong region, and following it would send the session token elsewhere.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// stallingConn times out when nothing moves either way, so a transfer of any length can finish.
type stallingConn struct {
	net.Conn
	patience time.Duration
}

func (c stallingConn) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.patience)) // If the connection is closed, the read says so.
	return c.Conn.Read(p)
}

func (c stallingConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.patience))
	return c.Conn.Write(p)
}
