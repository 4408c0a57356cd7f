package release

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// FollowTime is how long an edge may take to notice that the pointer has moved.
const FollowTime = 5 * time.Second

// ErrNewerFormat marks an object that a later Imprint wrote. It is not damage.
var ErrNewerFormat = errors.New("written by a newer Imprint: upgrade this one")

// Pointer is the one mutable object in a bucket. It names the live release.
type Pointer struct {
	Format int `json:"format"`
	// Site tells apart two databases that were aimed at one bucket.
	Site string `json:"site"`
	// Sequence rises with every write, so a rollback differs from the publish it returns to.
	Sequence int64 `json:"sequence"`
	Release  Hash  `json:"release"`
}

// Encode returns the pointer as it is stored.
func (p Pointer) Encode() []byte {
	data, _ := json.Marshal(p) // Strings and numbers always encode.
	return append(data, '\n')
}

// ParsePointer reads a stored pointer.
func ParsePointer(data []byte) (Pointer, error) {
	var p Pointer
	if err := json.Unmarshal(data, &p); err != nil {
		return Pointer{}, fmt.Errorf("%s is damaged: %w", PointerKey, err)
	}
	if p.Format > Format {
		return Pointer{}, fmt.Errorf("%s has format %d, %w", PointerKey, p.Format, ErrNewerFormat)
	}
	if p.Format != Format || !p.Release.Valid() {
		return Pointer{}, fmt.Errorf("%s is damaged: it names no release", PointerKey)
	}
	return p, nil
}
