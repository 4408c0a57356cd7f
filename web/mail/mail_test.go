package mail_test

import (
	"log/slog"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/cdn"
	"github.com/imprint-cms/imprint/web/mail"
	"github.com/imprint-cms/imprint/web/mail/mailtest"
)

func secret(t *testing.T, value string) cdn.Secret {
	read, err := cdn.ReadSecret(func(name string) string { return map[string]string{"X": value}[name] }, "X")
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func sendTest(t *testing.T, server mail.Server) error {
	mailer := &mail.Mailer{Server: server, AdminURL: "https://cms.example.com", Log: slog.New(slog.DiscardHandler)}
	return mailer.SendTest(t.Context(), model.User{Email: "ola@example.com", Language: model.Polish})
}

func TestMailGoesSignedInOverTLSAndNamesNoMachine(t *testing.T) {
	smtp := mailtest.Start(t)
	server := mail.Server{
		Host: "127.0.0.1", Port: smtp.Port, Security: mail.StartTLS, TLSConfig: smtp.Trust,
		User: mailtest.User, Password: secret(t, mailtest.Password), From: "Żółw <cms@example.com>",
	}
	if err := sendTest(t, server); err != nil {
		t.Fatal(err)
	}
	got := smtp.Mails()[0]
	machine, _ := os.Hostname()
	if id := got.Header.Get("Message-Id"); !got.SignedIn || !got.Encrypted || !strings.HasSuffix(id, "@example.com>") || strings.Contains(id, "@"+machine) {
		t.Errorf("got %+v", got)
	}
	if got.To != "ola@example.com" || got.Subject != "Test z Imprint" || !strings.Contains(got.Body, "do Ciebie dociera") {
		t.Errorf("got %+v", got)
	}

	server.Port, server.Security = smtp.TLSPort, mail.TLS
	if err := sendTest(t, server); err != nil {
		t.Fatal(err)
	}
	if got := smtp.Mails()[1]; !got.SignedIn || !got.Encrypted {
		t.Errorf("with TLS from the start: got %+v", got)
	}
}

func TestEachFailureNamesItsFix(t *testing.T) {
	smtp := mailtest.Start(t)
	rude, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = rude.Close() })
	go func() {
		if connection, err := rude.Accept(); err == nil {
			_ = connection.Close()
		}
	}()
	for want, change := range map[string]func(*mail.Server){
		"refused the sign-in": func(s *mail.Server) { s.User, s.Password = mailtest.User, secret(t, "a wrong one") },
		"cannot be trusted":   func(s *mail.Server) { s.Security = mail.StartTLS },
		"--smtp-security":     func(s *mail.Server) { s.Security = mail.TLS },
		"cannot connect":      func(s *mail.Server) { s.Port = rude.Addr().(*net.TCPAddr).Port },
		"refused the address": func(*mail.Server) { smtp.Refuse("ola@example.com", 550) },
		"refused the message": func(*mail.Server) { smtp.Refuse("ola@example.com", 554) },
		"just now":            func(*mail.Server) { smtp.Refuse("ola@example.com", 451) },
	} {
		smtp.Refuse("ola@example.com", 0)
		server := mail.Server{Host: "127.0.0.1", Port: smtp.Port, Security: mail.NoTLS, From: "cms@example.com"}
		change(&server)
		if err := sendTest(t, server); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "a wrong one") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSettingsFollowFromEachOtherAndKeepThePasswordSafe(t *testing.T) {
	const host, from = "smtp.example.com", "cms@example.com"
	password := secret(t, "x")
	for want, server := range map[string]mail.Server{
		"smtp.example.com:587 starttls": {Host: host, From: from},
		"smtp.example.com:465 tls":      {Host: host, From: from, Port: 465},
		"[::1]:465 tls":                 {Host: "::1", From: from, Security: mail.TLS},
		"localhost:25 none":             {Host: "localhost", From: from, Port: 25, User: "u", Password: password},
		"name alone":                    {Host: host + ":587", From: from},
		"--smtp-from":                   {Host: host},
		"starttls, tls or none":         {Host: host, From: from, Security: "ssl"},
		"needs its password":            {Host: host, From: from, User: "u"},
		"needs --smtp-user":             {Host: host, From: from, Password: password},
		"unencrypted":                   {Host: host, From: from, User: "u", Password: password, Security: mail.NoTLS},
	} {
		tidy, err := server.Tidy()
		got := tidy.Address() + " " + tidy.Security
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
