package render

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"sync"

	"github.com/klauspost/compress/snappy"

	"github.com/imprint-cms/imprint/publish/release"
)

// Body gives a blob's bytes. Until then it holds them in whatever form takes least room.
type Body func() []byte

func (o *Output) store(body []byte) release.Hash {
	hash := release.Sum(body)
	o.keep(hash, func() []byte { return body })
	return hash
}

var packingRooms = sync.Pool{New: func() any { return new([]byte) }}

// storePacked is for pages, whose HTML would be most of a first publish's memory.
func (o *Output) storePacked(body []byte) release.Hash {
	hash := release.Sum(body)
	if !o.wanted(hash) {
		return hash
	}
	room := packingRooms.Get().(*[]byte)
	defer packingRooms.Put(room)
	*room = snappy.Encode((*room)[:cap(*room)], body)
	packed := bytes.Clone(*room)
	o.keep(hash, func() []byte {
		unpacked, _ := snappy.Decode(nil, packed) // It has never left memory.
		return unpacked
	})
	return hash
}

// storeParts is for a file that may be as large as all the pages together.
func (o *Output) storeParts(parts [][]byte) release.Hash {
	sum := sha256.New()
	for _, part := range parts {
		sum.Write(part)
	}
	hash := release.Hash(hex.EncodeToString(sum.Sum(nil)))
	o.keep(hash, func() []byte { return bytes.Join(parts, nil) })
	return hash
}

func (o *Output) keep(hash release.Hash, body Body) {
	if !o.wanted(hash) {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.Bodies[hash] = body
	switch {
	case o.Blobs == nil:
	case body == nil:
		o.Blobs[hash] = nil
	default:
		o.Blobs[hash] = body()
	}
}
