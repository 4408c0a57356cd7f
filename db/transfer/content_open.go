package transfer

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/internal/spool"
)

// enclosures are a content file's pictures, which wait on disk however many there are.
type enclosures struct {
	spool spool.Spool
	// folder is where the content file stands in its archive, if it came in one.
	folder fs.FS
	// setAside holds the pictures that came in base64, by the marks that were left in their place,
	// and the files that have been read, by their hashes.
	setAside map[string]*io.SectionReader
	// prepared saves processing a picture again for each plan, by the hash of its bytes.
	prepared map[string]preparedPicture
}

// OpenContent parses a content file or its archive, with one picture in memory at a time.
// Its plans must be made one after another, and used before it is closed.
func OpenContent(source io.Reader) (ContentFile, error) {
	enclosed := &enclosures{setAside: map[string]*io.SectionReader{}, prepared: map[string]preparedPicture{}}
	text, err := enclosed.read(bufio.NewReader(source))
	var file ContentFile
	if err == nil {
		file, err = readContent(text)
		if err != nil && !strings.HasPrefix(http.DetectContentType(text), "text/") {
			err = model.Say("This is not a content file, nor its .zip archive. A picture or a document goes into the Library, and a backup to `imprint restore`.")
		}
	}
	if err != nil {
		return ContentFile{}, errors.Join(err, enclosed.spool.Close())
	}
	file.enclosed = enclosed
	return file, nil
}

// Close frees the disk that OpenContent took.
func (f ContentFile) Close() error {
	if f.enclosed == nil {
		return nil
	}
	return f.enclosed.spool.Close()
}

func (e *enclosures) read(source *bufio.Reader) (text []byte, err error) {
	if start, _ := source.Peek(2); string(start) != "PK" {
		return e.setPicturesAside(source)
	}
	packed, err := e.spool.Add(source)
	if err != nil {
		return nil, err
	}
	text, e.folder, err = readArchive(packed)
	return text, err
}

// setPicturesAside copies a content file but for the pictures that stand on a line of their own, as
// an export's do. A JSON string has no line break, so such a line can be nothing else.
func (e *enclosures) setPicturesAside(source io.Reader) ([]byte, error) {
	var text []byte
	limited := &io.LimitedReader{R: source}
	for lines := bufio.NewReader(limited); len(text) <= model.MaxImportBytes; {
		limited.N = model.MaxImportBytes + 1
		line, err := lines.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		line, spoolErr := e.setPictureAside(line)
		text = append(text, line...)
		if err != nil || spoolErr != nil {
			return text, spoolErr
		}
	}
	return text, nil
}

func (e *enclosures) setPictureAside(line []byte) ([]byte, error) {
	rest, isData := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), []byte(`"`+imageDataKey+`": "`))
	encoded, _, closed := bytes.Cut(rest, []byte(`"`))
	if !isData || !closed || len(encoded) == 0 {
		return line, nil
	}
	data, err := base64.StdEncoding.AppendDecode(nil, encoded)
	if err != nil {
		return line, nil // The parser says what is wrong with it, and where.
	}
	mark, start := rand.Text(), len(line)-len(rest)
	e.setAside[mark], err = e.spool.Add(bytes.NewReader(data))
	return slices.Concat(line[:start], []byte(mark), rest[len(encoded):]), err
}
