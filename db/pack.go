package db

import (
	"bytes"
	"database/sql/driver"
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"
	"modernc.org/sqlite"
)

// maxUnpackedBytes keeps a damaged frame from claiming all memory.
const maxUnpackedBytes = 256 << 20

// An encoder takes longer to make than to pack a page.
var encoders = sync.Pool{New: func() any {
	// These options are sound.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true))
	return encoder
}}

// pack compresses data, and stores next to nothing of what it shares with base, which may be empty.
// The result has a checksum, so unpacking it with another base fails.
func pack(data, base []byte) ([]byte, error) {
	encoder := encoders.Get().(*zstd.Encoder)
	defer encoders.Put(encoder)
	dictionary := zstd.WithEncoderDictDelete()
	if len(base) > 0 {
		dictionary = zstd.WithEncoderDictRaw(0, base)
	}
	var packed bytes.Buffer
	if err := encoder.ResetWithOptions(&packed, dictionary); err != nil {
		return nil, err
	}
	_, err := encoder.Write(data)
	err = errors.Join(err, encoder.Close())
	return packed.Bytes(), err
}

func unpack(packed, base []byte) ([]byte, error) {
	options := []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxUnpackedBytes)}
	if len(base) > 0 {
		options = append(options, zstd.WithDecoderDictRaw(0, base))
	}
	decoder, err := zstd.NewReader(nil, options...)
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(packed, nil)
}

// registerPack gives migrations the SQL function pack(text, base). They drop the original, so it checks its work.
var registerPack = sync.OnceValue(func() error {
	return sqlite.RegisterDeterministicScalarFunction("pack", 2, packInSQL)
})

func packInSQL(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
	text, _ := args[0].(string)
	base, _ := args[1].(string)
	packed, err := pack([]byte(text), []byte(base))
	if err != nil {
		return nil, err
	}
	if unpacked, err := unpack(packed, []byte(base)); err != nil || string(unpacked) != text {
		return nil, errors.Join(errors.New("a revision did not survive packing"), err)
	}
	return packed, nil
}
