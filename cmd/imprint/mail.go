package main

import (
	"github.com/imprint-cms/imprint/publish/cdn"
	"github.com/imprint-cms/imprint/web/mail"
)

type mailFlags struct {
	SMTPHost     string `name:"smtp-host" placeholder:"HOST" help:"Send mail through this server. Without one, Imprint sends none."`
	SMTPPort     int    `name:"smtp-port" placeholder:"PORT" help:"Its port (default: 587, or 465 for tls)."`
	SMTPSecurity string `name:"smtp-security" placeholder:"HOW" help:"starttls, tls or none (default: tls on port 465, none on this machine, else starttls)."`
	SMTPUser     string `name:"smtp-user" placeholder:"NAME" help:"Sign in to it, with the password in IMPRINT_SMTP_PASSWORD or its _FILE."`
	SMTPFrom     string `name:"smtp-from" placeholder:"ADDRESS" help:"The address that mail comes from."`
}

// mailServer is nil when no flag asks for mail.
func (f mailFlags) mailServer(p *process) (*mail.Server, error) {
	if f == (mailFlags{}) {
		return nil, nil
	}
	password, err := cdn.ReadSecret(p.getenv, mail.PasswordVariable)
	if err != nil {
		return nil, err
	}
	server, err := mail.Server{
		Host:     f.SMTPHost,
		Port:     f.SMTPPort,
		Security: f.SMTPSecurity,
		User:     f.SMTPUser,
		Password: password,
		From:     f.SMTPFrom,
	}.Tidy()
	if err != nil {
		return nil, usageError{err}
	}
	return &server, nil
}
