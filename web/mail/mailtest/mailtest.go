// Package mailtest is a real SMTP server on loopback.
package mailtest

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// The one account that the server knows.
const User, Password = "cms", "a mail password"

// Mail is one that was delivered.
type Mail struct {
	Header            mail.Header
	To, Subject, Body string
	// SignedIn and Encrypted describe its connection.
	SignedIn, Encrypted bool
}

// Server offers STARTTLS and a sign-in, and insists on neither.
type Server struct {
	// Port starts in plain text, and TLSPort with TLS.
	Port, TLSPort int
	// Trust accepts the server's certificate.
	Trust *tls.Config

	mu       sync.Mutex
	mails    []Mail
	refusals map[string]int
}

// Start runs a server until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	s := &Server{Port: listener.Addr().(*net.TCPAddr).Port, refusals: map[string]int{}}
	s.Trust = &tls.Config{ServerName: "127.0.0.1", RootCAs: x509.NewCertPool()}
	s.Trust.RootCAs.AddCert(certified.Certificate())
	server := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) {
		return &session{server: s, conn: c}, nil
	}))
	server.Domain = "localhost"
	server.AllowInsecureAuth = true
	server.TLSConfig = &tls.Config{Certificates: certified.TLS.Certificates}
	secure, err := tls.Listen("tcp", "127.0.0.1:0", server.TLSConfig)
	if err != nil {
		t.Fatal(err)
	}
	s.TLSPort = secure.Addr().(*net.TCPAddr).Port
	go func() { _ = server.Serve(listener) }()
	go func() { _ = server.Serve(secure) }()
	t.Cleanup(func() { _ = server.Close() })
	return s
}

// Mails lists what has been delivered.
func (s *Server) Mails() []Mail {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.mails)
}

// Refuse answers a recipient with a code, or accepts it again for 0.
func (s *Server) Refuse(address string, code int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusals[address] = code
}

type session struct {
	server *Server
	conn   *smtp.Conn
	mail   Mail
}

func (s *session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if user != User || password != Password {
			return smtp.ErrAuthFailed
		}
		s.mail.SignedIn = true
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error { return nil }

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	if code := s.server.refusals[to]; code != 0 {
		return &smtp.SMTPError{Code: code, Message: "refused for the test"}
	}
	s.mail.To = to
	return nil
}

func (s *session) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	if err != nil {
		return err
	}
	s.mail.Header, s.mail.Body = message.Header, strings.ReplaceAll(string(body), "\r\n", "\n")
	_, s.mail.Encrypted = s.conn.TLSConnectionState()
	s.mail.Subject, err = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	if err != nil {
		return err
	}
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	s.server.mails = append(s.server.mails, s.mail)
	return nil
}

func (s *session) Reset()        {}
func (s *session) Logout() error { return nil }
