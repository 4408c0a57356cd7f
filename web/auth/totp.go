package auth

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base32"
	"errors"
	"image/png"
	"strings"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

const (
	totpPeriod        = 30
	totpSecretBytes   = 20
	recoveryCodeCount = 10
)

// Enrolment is an authenticator secret that has not been proved yet.
type Enrolment struct {
	Secret string
	// QRCode is a PNG.
	QRCode []byte
}

// Enrol describes a secret for an authenticator app: a new one, unless secret is a valid earlier one.
func Enrol(user model.User, secret string) (Enrolment, error) {
	key, err := totp.Generate(totp.GenerateOpts{
		Issuer:      "Imprint",
		AccountName: user.Email,
		Period:      totpPeriod,
		SecretSize:  totpSecretBytes,
		Secret:      decodeSecret(secret),
	})
	if err != nil {
		return Enrolment{}, err
	}
	picture, err := key.Image(220, 220)
	if err != nil {
		return Enrolment{}, err
	}
	var encoded bytes.Buffer
	err = png.Encode(&encoded, picture)
	return Enrolment{Secret: key.Secret(), QRCode: encoded.Bytes()}, err
}

func decodeSecret(secret string) []byte {
	if raw, err := base32.StdEncoding.DecodeString(secret); err == nil && len(raw) == totpSecretBytes {
		return raw
	}
	return nil
}

func bareCode(typed string) string {
	return strings.ToLower(strings.NewReplacer(" ", "", "-", "").Replace(strings.TrimSpace(typed)))
}

// totpStep returns the time step that a code is right for, allowing one either way, or zero.
func (a *Accounts) totpStep(secret, code string) int64 {
	now := a.store.Now().Unix() / totpPeriod
	for step := now - 1; step <= now+1 && decodeSecret(secret) != nil; step++ {
		want, err := totp.GenerateCode(secret, time.Unix(step*totpPeriod, 0))
		if err == nil && subtle.ConstantTimeCompare([]byte(want), []byte(bareCode(code))) == 1 {
			return step
		}
	}
	return 0
}

// AddTOTP turns an authenticator on, given a code that shows it holds the secret.
func (a *Accounts) AddTOTP(ctx context.Context, actor model.Actor, secret, code string) error {
	step := a.totpStep(secret, code)
	if step == 0 {
		return model.Say("That code is not right. Enter the six digits that the app shows now.")
	}
	return a.store.SetTOTP(ctx, actor, secret, step)
}

// NewRecoveryCodes replaces the actor's recovery codes. They are shown this once.
func (a *Accounts) NewRecoveryCodes(ctx context.Context, actor model.Actor) ([]string, error) {
	var codes, hashes []string
	for range recoveryCodeCount {
		code := strings.ToLower(rand.Text()[:24])
		codes = append(codes, code[:6]+"-"+code[6:12]+"-"+code[12:18]+"-"+code[18:])
		hashes = append(hashes, hashToken(code))
	}
	return codes, a.store.SetRecoveryCodes(ctx, actor, hashes)
}

// FinishSignIn takes an authenticator's code or a recovery code, each of which works once,
// and returns the token of a new, complete sign-in.
func (a *Accounts) FinishSignIn(ctx context.Context, visitor Visitor, client Client, code string) (string, error) {
	user := visitor.User
	actor := user.Actor(client.Address)
	wrong := model.Say("That code is wrong or has been used. Wait for the app's next code, or enter a recovery code.")
	if user.TOTPSecret == "" {
		wrong = model.Say("That recovery code is wrong or has been used. Enter another, or use your passkey.")
	}
	err := a.attempt(ctx, actor, wrong, []limit{accountLimit("second factor", user)}, func() (bool, error) {
		var err error
		if step := a.totpStep(user.TOTPSecret, code); step != 0 {
			err = a.store.SpendTOTP(ctx, user.ID, step)
		} else {
			err = a.store.SpendRecoveryCode(ctx, actor, hashToken(bareCode(code)))
		}
		if errors.Is(err, db.ErrNotFound) {
			return false, nil
		}
		return err == nil, err
	})
	if err != nil {
		return "", err
	}
	return a.Start(ctx, user, client, true)
}
