package inbox

import (
	"crypto/ecdh"
	"crypto/hpke"
	"encoding/json"
	"time"
)

// Enquiry is what a visitor sent.
type Enquiry struct {
	ReceivedAt time.Time `json:"receivedAt"`
	Language   string    `json:"language"`
	Name       string    `json:"name"`
	Email      string    `json:"email"`
	Service    string    `json:"service"`
	Answers    []Answer  `json:"answers"`
	Message    string    `json:"message"`
	// Trap is the field that no person sees.
	Trap string `json:"trap"`
}

// Answer keeps its question, which staff may reword later.
type Answer struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// TrapField is the trap's name in the form.
const TrapField = "website"

// sealingInfo ties a sealed object to this use of the key. The Worker has it too.
const sealingInfo = "imprint enquiry 1"

func keyEncapsulation() hpke.KEM { return hpke.DHKEM(ecdh.X25519()) }

// Seal returns an object that only the private key opens: HPKE with X25519, HKDF-SHA256 and AES-256-GCM.
func (e Enquiry) Seal(publicKey []byte) ([]byte, error) {
	key, err := keyEncapsulation().NewPublicKey(publicKey)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(e)
	if err != nil {
		return nil, err
	}
	return hpke.Seal(key, hpke.HKDFSHA256(), hpke.AES256GCM(), []byte(sealingInfo), text)
}

// Key opens enquiries.
type Key struct{ private hpke.PrivateKey }

// DeriveKey gives the same key for the same secret.
func DeriveKey(secret string) (Key, error) {
	private, err := keyEncapsulation().DeriveKeyPair([]byte(secret))
	return Key{private}, err
}

// Public is what goes into the manifest.
func (k Key) Public() []byte { return k.private.PublicKey().Bytes() }

// Open fails for an object that is damaged, or was sealed to another key.
func (k Key) Open(sealed []byte) (Enquiry, error) {
	var enquiry Enquiry
	text, err := hpke.Open(k.private, hpke.HKDFSHA256(), hpke.AES256GCM(), []byte(sealingInfo), sealed)
	if err != nil {
		return enquiry, err
	}
	err = json.Unmarshal(text, &enquiry)
	return enquiry, err
}
