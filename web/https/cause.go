package https

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/crypto/acme"

	"github.com/imprint-cms/imprint/db/model"
)

// checkDNS finds what would make the authority fail to reach this server at all.
func checkDNS(ctx context.Context, host string, lookUp func(context.Context, string) ([]string, error)) error {
	_, err := lookUp(ctx, host)
	if failure, ok := errors.AsType[*net.DNSError](err); ok && failure.IsNotFound {
		return noDNSRecord(host)
	}
	// Anything else, a private address too, may be only how this machine sees the name.
	return nil
}

func noDNSRecord(host string) model.Message {
	return model.Say("%s has no address in the DNS. Add an A or AAAA record that points at this server.", host)
}

// problem is why the authority refused, in its own words.
type problem struct{ Type, Detail string }

// authority carries requests to the certificate authority.
// It notes why a validation failed, which autocert does not pass on.
type authority struct {
	transport http.RoundTripper

	mu       sync.Mutex
	problems map[string]problem
}

func (a *authority) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := a.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	a.note(body)
	return response, nil
}

func (a *authority) note(answer []byte) {
	var authorization struct {
		Status     string
		Identifier struct{ Value string }
		Challenges []struct{ Error *problem }
	}
	_ = json.Unmarshal(answer, &authorization) // Other answers name no host.
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, challenge := range authorization.Challenges {
		if challenge.Error != nil {
			a.problems[authorization.Identifier.Value] = *challenge.Error
		}
	}
	if authorization.Status == acme.StatusValid {
		delete(a.problems, authorization.Identifier.Value)
	}
}

// refusal is a failure that the authority has seen, and may count.
type refusal struct{ model.Message }

func (r refusal) Unwrap() error { return r.Message }

func (a *authority) explain(host string, err error) error {
	a.mu.Lock()
	said := a.problems[host]
	a.mu.Unlock()
	if direct, ok := errors.AsType[*acme.Error](err); ok {
		said = problem{direct.ProblemType, direct.Detail}
	} else if _, unreachable := errors.AsType[*url.Error](err); unreachable {
		return model.Caused(err, model.Say("The certificate authority cannot be reached. Check that this server may make HTTPS requests, and --acme-directory."))
	}
	var fix model.Message
	switch strings.TrimPrefix(said.Type, "urn:ietf:params:acme:error:") {
	case "dns":
		fix = noDNSRecord(host)
	case "connection":
		fix = model.Say("The certificate authority cannot connect to %s. Point its DNS records at this server, and open ports 80 and 443 in the firewall.", host)
	case "unauthorized", "incorrectResponse", "tls":
		fix = model.Say("Another server answers for %s. Point all its A and AAAA records at this one, with no proxy in front.", host)
	case "caa":
		fix = model.Say("A CAA record of %s forbids this certificate authority. Allow it there.", host)
	case "rateLimited":
		fix = model.Say("The certificate authority has had too many requests for %s. Imprint waits, and asks again.", host)
	default:
		fix = model.Say("The certificate authority gave no certificate for %s. Check the name, and --acme-email.", host)
	}
	return refusal{model.Say("%v The details: %s", fix, cmp.Or(said.Detail, err.Error()))}
}
