package cdn

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

type webhookBody struct {
	BaseURL    string       `json:"baseUrl"`
	Release    release.Hash `json:"release"`
	Everything bool         `json:"everything"`
	// Paths are percent-encoded.
	Paths []string `json:"paths"`
}

// callWebhook signs the timestamp, a dot and the body, so that a receiver can refuse a replay.
func (c Config) callWebhook(ctx context.Context, baseURL string, id release.Hash, paths []string) error {
	body, _ := json.Marshal(webhookBody{baseURL, id, paths == nil, escapePaths("", paths)}) // Strings always encode.
	timestamp := strconv.FormatInt(time.Now().Unix(), 10)
	signature := hmac.New(sha256.New, []byte(*c.WebhookSecret.value))
	signature.Write(append([]byte(timestamp+"."), body...))
	got, err := send(ctx, http.MethodPost, c.WebhookURL, http.Header{
		"Content-Type":      {"application/json"},
		"Imprint-Timestamp": {timestamp},
		"Imprint-Signature": {"sha256=" + hex.EncodeToString(signature.Sum(nil))},
	}, body)
	if err != nil {
		return model.Caused(err, model.Say("The webhook at %s cannot be reached. Check its address and that it is running.", hostOf(c.WebhookURL)))
	}

	// The answer's body is left out: error pages often repeat the path.
	fix := model.Say("Look at its log, then retry.")
	switch {
	case got.status/100 == 2:
		return nil
	case got.status/100 == 3:
		fix = model.Say("Redirects are not followed, so give its final address.")
	case got.status == http.StatusUnauthorized, got.status == http.StatusForbidden:
		fix = model.Say("Check that it has the same secret as %s, and that both clocks are right.", WebhookSecretVariable)
	}
	return model.Say("The webhook at %s answered %d. %v", hostOf(c.WebhookURL), got.status, fix)
}
