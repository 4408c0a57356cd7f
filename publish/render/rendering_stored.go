package render

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"net/url"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
)

// encode writes a checksum, and then each part after its length. A publish from the command line reads thousands
// of these, and JSON took a tenth of its time.
func (r *rendering) encode(build string) []byte {
	w := partWriter{data: make([]byte, crc32.Size)}
	var problems []byte
	if len(r.Problems) > 0 {
		problems, _ = json.Marshal(r.Problems) // They are plain data.
	}
	w.write(build, string(r.Key[:]), string(r.Source[:]), string(problems))
	w.count(len(r.Forms))
	for _, f := range r.Forms {
		w.write(string(f.Lang), string(f.HTML), string(f.Mirror), string(f.content), string(f.words))
		w.count(len(f.Anchors))
		w.write(f.Anchors...)
		w.count(len(f.Links))
		for _, link := range f.Links {
			w.link(link)
		}
	}
	binary.BigEndian.PutUint32(w.data, crc32.ChecksumIEEE(w.data[crc32.Size:]))
	return w.data
}

// decodeRendering leaves the content and the words in data, of which they are most.
func decodeRendering(data []byte, build string) (*rendering, bool) {
	if len(data) <= crc32.Size || binary.BigEndian.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return nil, false
	}
	in := partReader{data[crc32.Size:]}
	if in.text() != build {
		return nil, false
	}
	r := &rendering{}
	copy(r.Key[:], in.bytes())
	copy(r.Source[:], in.bytes())
	if problems := in.bytes(); len(problems) > 0 && json.Unmarshal(problems, &r.Problems) != nil {
		return nil, false
	}
	r.Forms = readEach(&in, (*partReader).form)
	return r, true
}

type partWriter struct{ data []byte }

func (w *partWriter) count(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

func (w *partWriter) write(parts ...string) {
	for _, part := range parts {
		w.count(len(part))
		w.data = append(w.data, part...)
	}
}

func (w *partWriter) link(link markdown.Link) {
	address := ""
	if link.URL != nil {
		address = link.URL.String()
	}
	w.write(link.Typed, address)
	for _, mark := range marksOf(&link) {
		if *mark {
			w.count(1)
		} else {
			w.count(0)
		}
	}
}

func marksOf(link *markdown.Link) [4]*bool {
	return [4]*bool{&link.IsImage, &link.Bare, &link.HasAlt, &link.NoText}
}

// partReader gives zero values past the end, so that no data can make it panic.
type partReader struct{ rest []byte }

func (in *partReader) number() uint64 {
	n, size := binary.Uvarint(in.rest)
	in.rest = in.rest[max(size, 0):]
	return n
}

// count is of things that each take at least a byte.
func (in *partReader) count() int {
	n := in.number()
	return int(min(n, uint64(len(in.rest))))
}

func (in *partReader) bytes() []byte {
	length := in.count()
	part := in.rest[:length:length]
	in.rest = in.rest[length:]
	return part
}

func (in *partReader) text() string { return string(in.bytes()) }

func readEach[T any](in *partReader, read func(*partReader) T) []T {
	all := make([]T, in.count())
	for i := range all {
		all[i] = read(in)
	}
	return all
}

func (in *partReader) form() form {
	return form{
		Lang: model.Lang(in.text()), HTML: release.Hash(in.text()), Mirror: release.Hash(in.text()),
		content: in.bytes(), words: in.bytes(),
		Anchors: readEach(in, (*partReader).text), Links: readEach(in, (*partReader).link),
	}
}

func (in *partReader) link() markdown.Link {
	link := markdown.Link{Typed: in.text()}
	if address := in.text(); address != "" {
		link.URL, _ = url.Parse(address) // It was written from one.
	}
	for _, mark := range marksOf(&link) {
		*mark = in.number() == 1
	}
	return link
}
