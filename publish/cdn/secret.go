package cdn

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"
)

// The variables that hold the secrets. Each also has a _FILE form.
const (
	CloudflareTokenVariable = "IMPRINT_CLOUDFLARE_TOKEN"
	WebhookSecretVariable   = "IMPRINT_WEBHOOK_SECRET"
)

const hidden = "[hidden]"

// Secret is a token that never prints, logs or marshals. The zero value is unset.
type Secret struct {
	// A pointer, because fmt prints an unexported field without asking its methods.
	value *string
}

// ReadSecret reads the variable NAME, or the file that NAME_FILE names. With neither, the secret is unset.
func ReadSecret(getenv func(string) string, name string) (Secret, error) {
	value, file := strings.TrimSpace(getenv(name)), getenv(name+"_FILE")
	if file != "" {
		if value != "" {
			return Secret{}, fmt.Errorf("both %[1]s and %[1]s_FILE are set: keep one", name)
		}
		data, err := os.ReadFile(file)
		// The path is left out, in case the secret itself was put there.
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return Secret{}, fmt.Errorf("read the file that %s_FILE names: %w; check its path and permissions",
				name, failure.Err)
		}
		value = strings.TrimSpace(string(data))
		if value == "" {
			return Secret{}, fmt.Errorf("the file that %s_FILE names is empty: put the secret in it", name)
		}
	}
	if strings.ContainsFunc(value, unicode.IsControl) {
		return Secret{}, fmt.Errorf("%s has a line break or a control character: give the secret alone, on one line", name)
	}
	if value == "" {
		return Secret{}, nil
	}
	return Secret{&value}, nil
}

// IsSet reports whether there is a secret.
func (s Secret) IsSet() bool { return s.value != nil }

// Reveal is for the one place that sends the secret. It is empty for one that is unset.
func (s Secret) Reveal() string {
	if s.value == nil {
		return ""
	}
	return *s.value
}

// Format hides the secret from every verb.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, hidden) }

// MarshalText hides the secret from encoders and from slog.
func (Secret) MarshalText() ([]byte, error) { return []byte(hidden), nil }
