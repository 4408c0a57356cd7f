package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/textproto"
	"slices"
	"strconv"
	"strings"
	"time"

	smtp "github.com/wneessen/go-mail"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/cdn"
)

// PasswordVariable holds the password. It also has a _FILE form.
const PasswordVariable = "IMPRINT_SMTP_PASSWORD"

// The ways to secure the connection.
const (
	StartTLS = "starttls"
	TLS      = "tls"
	NoTLS    = "none"
)

const (
	submissionPort, tlsPort = 587, 465
	serverTimeout           = 20 * time.Second
)

// Server is where mail is handed in.
type Server struct {
	Host string
	// Port and Security may be left out: each follows from the other.
	Port     int
	Security string
	User     string
	Password cdn.Secret
	From     string
	// TLSConfig lets a test trust its own certificate.
	TLSConfig *tls.Config
}

// Tidy fills in the defaults, and refuses settings that could never work or would expose the password.
func (s Server) Tidy() (Server, error) {
	address, _ := netip.ParseAddr(s.Host)
	isLocal := s.Host == "localhost" || address.IsLoopback()
	switch {
	case s.Security != "":
	case s.Port == tlsPort:
		s.Security = TLS
	case isLocal:
		s.Security = NoTLS
	default:
		s.Security = StartTLS
	}
	if s.Security == TLS {
		s.Port = cmp.Or(s.Port, tlsPort)
	}
	s.Port = cmp.Or(s.Port, submissionPort)
	_, fromErr := netmail.ParseAddress(s.From)
	switch {
	case s.Host == "" || !address.IsValid() && strings.ContainsAny(s.Host, ":/@ "):
		return s, errors.New("--smtp-host takes the mail server's name alone, such as smtp.example.com; its port goes in --smtp-port")
	case s.Port < 1 || s.Port > 65535:
		return s, errors.New("--smtp-port takes a number from 1 to 65535, usually 587 or 465")
	case s.Security != StartTLS && s.Security != TLS && s.Security != NoTLS:
		return s, errors.New("--smtp-security takes starttls, tls or none")
	case fromErr != nil:
		return s, errors.New("--smtp-from takes the address that mail comes from, such as cms@example.com")
	case s.User != "" && !s.Password.IsSet():
		return s, fmt.Errorf("--smtp-user needs its password in %[1]s or %[1]s_FILE", PasswordVariable)
	case s.User == "" && s.Password.IsSet():
		return s, fmt.Errorf("%s needs --smtp-user too", PasswordVariable)
	case s.User != "" && s.Security == NoTLS && !isLocal:
		return s, errors.New("the mail password would cross the network unencrypted: leave --smtp-security out, or set it to starttls or tls")
	}
	return s, nil
}

// Address is the host and the port.
func (s Server) Address() string { return net.JoinHostPort(s.Host, strconv.Itoa(s.Port)) }

// message is one mail, in its reader's language.
type message struct {
	// id stays the same for each try, so that a mail program can tell a repeat.
	id, to, subject, body string
}

// refusedAddress is a server's last word on a recipient. Trying again would not help.
type refusedAddress struct{ error }

func (r refusedAddress) Unwrap() error { return r.error }

func (s Server) send(ctx context.Context, m message) error {
	from, err := netmail.ParseAddress(s.From)
	if err != nil {
		return err
	}
	// The library would name this machine in the greeting and in Message-ID.
	domain := from.Address[strings.LastIndexByte(from.Address, '@')+1:]
	letter := smtp.NewMsg(smtp.WithNoDefaultUserAgent())
	letter.FromMailAddress(&netmail.Address{Name: cmp.Or(from.Name, "Imprint"), Address: from.Address})
	if err := letter.To(m.to); err != nil {
		return refusedAddress{sayRefused(err, m.to)}
	}
	letter.Subject(m.subject)
	letter.SetMessageIDWithValue(m.id + "@" + domain)
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	letter.SetBodyString(smtp.TypeTextPlain, m.body)

	client, err := smtp.NewClient(s.Host, s.options(domain)...)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, serverTimeout)
	defer cancel()
	if err := client.DialAndSendWithContext(ctx, letter); err != nil && !letter.IsDelivered() {
		return s.explain(err, m.to)
	}
	return nil
}

func (s Server) options(domain string) []smtp.Option {
	options := []smtp.Option{smtp.WithPort(s.Port), smtp.WithHELO(domain), smtp.WithTimeout(serverTimeout)}
	signIn := smtp.SMTPAuthAutoDiscover
	switch s.Security {
	case TLS:
		options = append(options, smtp.WithSSL())
	case NoTLS: // Tidy allows a password this way only on this machine.
		options = append(options, smtp.WithTLSPolicy(smtp.NoTLS))
		signIn = smtp.SMTPAuthPlainNoEnc
	}
	if s.TLSConfig != nil {
		options = append(options, smtp.WithTLSConfig(s.TLSConfig))
	}
	if s.User != "" {
		password := s.Password.Reveal()
		options = append(options, smtp.WithSMTPAuth(signIn), smtp.WithUsername(s.User), smtp.WithPassword(password))
	}
	return options
}

func sayRefused(cause error, to string) error {
	return model.Caused(cause, model.Say("The mail server refused the address %s. Check it, and that the server lets this sender write to it.", to))
}

// isAboutTheMailbox leaves out the refusals by policy, class 5.7, which servers give at the same step
// for a missing sign-in or a forbidden sender. Those pass once the settings are put right.
func isAboutTheMailbox(refusal *smtp.SendError) bool {
	noSuchMailbox := []int{550, 551, 553}
	isPolicy := strings.Contains(refusal.Error(), "5.7.")
	return refusal.Reason == smtp.ErrSMTPRcptTo && slices.Contains(noSuchMailbox, refusal.ErrorCode()) && !isPolicy
}

func (s Server) explain(err error, to string) error {
	const badCredentials = 535
	refusal, wasConnected := errors.AsType[*smtp.SendError](err)
	reply, hasReplied := errors.AsType[*textproto.Error](err)
	_, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case wasConnected && isAboutTheMailbox(refusal):
		return refusedAddress{sayRefused(err, to)}
	case wasConnected && refusal.ErrorCode() >= 500:
		return model.Caused(err, model.Say("The mail server refused the message. Check that it allows the sender in --smtp-from, and whether it needs --smtp-user."))
	case wasConnected:
		return model.Caused(err, model.Say("The mail server cannot take the message just now."))
	case hasReplied && reply.Code == badCredentials:
		return model.Caused(err, model.Say("The mail server refused the sign-in. Check --smtp-user and IMPRINT_SMTP_PASSWORD, then restart Imprint."))
	case isUntrusted:
		return model.Caused(err, model.Say("The mail server's certificate cannot be trusted. Check that --smtp-host is the name on it."))
	}
	return model.Caused(err, model.Say("Imprint cannot connect to the mail server at %s. Check --smtp-host, --smtp-port and --smtp-security.", s.Address()))
}
