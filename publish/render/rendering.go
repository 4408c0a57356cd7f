package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"net/url"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
)

// rendering is what a release needs of a page, short of the bytes that the bucket has already.
// That of anything else, such as a feed's entry, has only a key and one form's content.
type rendering struct {
	// Key covers all that the page depends on, and Source the part of it that decides its outline.
	Key, Source digest
	Forms       []form
	// Problems leave out their item.
	Problems model.Problems

	stored atomic.Bool
}

// form is one language of a page.
type form struct {
	Lang         model.Lang
	HTML, Mirror release.Hash
	Links        []markdown.Link
	Anchors      []string

	// content is the page's own part of its mirror, and words are those for the search index, parted by spaces.
	content, words []byte
}

// storedForms keeps an address as its text, and leaves out what is empty.
var storedForms = json.JoinOptions(
	json.OmitZeroStructFields(true),
	json.WithMarshalers(json.MarshalToFunc(func(out *jsontext.Encoder, address *url.URL) error {
		return out.WriteToken(jsontext.String(address.String()))
	})),
	json.WithUnmarshalers(json.UnmarshalFromFunc(func(in *jsontext.Decoder, address *url.URL) error {
		text, err := in.ReadToken()
		if err != nil {
			return err
		}
		return address.UnmarshalBinary([]byte(text.String()))
	})),
)

// encode writes a checksum, and then the build, the fields as JSON and each form's texts, each after its length.
func (r *rendering) encode(build string) []byte {
	fields, _ := json.Marshal(r, storedForms) // If this fails, so does decoding.
	parts := [][]byte{[]byte(build), fields}
	for _, f := range r.Forms {
		parts = append(parts, f.content, f.words)
	}
	data := make([]byte, crc32.Size)
	for _, part := range parts {
		data = binary.BigEndian.AppendUint32(data, uint32(len(part)))
		data = append(data, part...)
	}
	binary.BigEndian.PutUint32(data, crc32.ChecksumIEEE(data[crc32.Size:]))
	return data
}

// decodeRendering leaves the texts in data, which is most of its size.
func decodeRendering(data []byte, build string) (*rendering, bool) {
	const lengthBytes = 4
	if len(data) < crc32.Size || binary.BigEndian.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return nil, false
	}
	rest := bytes.NewBuffer(data[crc32.Size:])
	next := func() []byte {
		if rest.Len() < lengthBytes {
			return nil
		}
		return rest.Next(int(binary.BigEndian.Uint32(rest.Next(lengthBytes))))
	}
	r := &rendering{}
	if string(next()) != build || json.Unmarshal(next(), r, storedForms) != nil {
		return nil, false
	}
	for i := range r.Forms {
		r.Forms[i].content = next()
		r.Forms[i].words = next()
	}
	return r, true
}
