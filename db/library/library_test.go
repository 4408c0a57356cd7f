package library_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/gif"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/library"
	"github.com/imprint-cms/imprint/db/model"
)

const (
	pdf  = "%PDF-1.4\n1 0 obj<<>>endobj\n%%EOF\n"
	page = "<!DOCTYPE html><html><script>alert(1)</script></html>"
	svg  = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"></svg>`
)

func written(t *testing.T, write func(io.Writer) error) string {
	var file bytes.Buffer
	if err := write(&file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func archive(t *testing.T, names ...string) string {
	return written(t, func(w io.Writer) error {
		packed := zip.NewWriter(w)
		for _, name := range names {
			if _, err := packed.Create(name); err != nil {
				return err
			}
		}
		return packed.Close()
	})
}

func TestAnUploadIsRecognisedByItsContent(t *testing.T) {
	dot := image.NewGray(image.Rect(0, 0, 1, 1))
	document := archive(t, "[Content_Types].xml", "word/document.xml")
	for _, c := range []struct{ name, content, wantKey, wantType string }{
		{"Report_2030.PDF", pdf, "file.Report_2030.pdf", "application/pdf"},
		{"Raport końcowy (2).pdf", pdf, "file.raport-koncowy-2.pdf", "application/pdf"},
		{"download.html", pdf, "file.download.pdf", "application/pdf"},
		{"report.png", pdf, "file.report.pdf", "application/pdf"},
		{"exploit.html", page, "file.exploit.html.txt", model.PlainText},
		{"exploit.js", "alert(1)", "file.exploit.js.txt", model.PlainText},
		{"payload.txt", svg, "file.payload.txt", model.PlainText},
		{"poc.py", "#!/usr/bin/env python\nprint(1)\n", "file.poc.py", model.PlainText},
		{"stary.txt", "Za\xbf\xf3\xb3\xe6", "file.stary.txt", model.OtherText},
		{"../..", "x", "file.file.txt", model.PlainText},
		{"key", "\n-----BEGIN PGP PUBLIC KEY BLOCK-----\n", "file.key.asc", model.PGPKey},
		{"poc.tar.gz", written(t, func(w io.Writer) error { return gzip.NewWriter(w).Close() }), "file.poc.tar.gz", "application/gzip"},
		{"offer.docx", document, "file.offer.docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"},
		{"offer.zip", document, "file.offer.zip", "application/zip"},
		{"demo.png", written(t, func(w io.Writer) error { return gif.Encode(w, dot, nil) }), "file.demo.gif", "image/gif"},
		{"demo.mp4", "\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom", "file.demo.mp4", "video/mp4"},
		{"face.woff2", "wOF2\x00\x01\x00\x00", "file.face.woff2", "font/woff2"},
		{"shot.pdf", written(t, func(w io.Writer) error { return png.Encode(w, dot) }), "image.shot", "image/png"},
		{"logo.svg", svg, "image.logo", model.SVG},
	} {
		got, err := library.New(c.name, []byte(c.content), model.Snapshot{})
		if err != nil || got.Item.Key() != c.wantKey || got.Item.MediaType() != c.wantType || len(got.Item.Tidy().Check()) > 0 {
			t.Errorf("%s became %v (%v), want %s of %s", c.name, got.Item, err, c.wantKey, c.wantType)
		}
	}
}

func TestAnUploadThatIsRefusedSaysWhy(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"report.pdf", page, "holds only text"},
		{"report.pdf", "", "is empty"},
		{"key.asc", "-----BEGIN PGP PUBLIC KEY BLOCK-----\n-----BEGIN PGP PRIVATE KEY BLOCK-----\n", "private PGP key"},
		{"tool.zip", "\x7fELF\x02\x01\x01" + strings.Repeat("\x00", 60), "into a .zip archive"},
		{"photo.heic", "\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic", "not a JPEG"},
	} {
		if _, err := library.New(c.name, []byte(c.content), model.Snapshot{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

// animatedPNG has its acTL behind another chunk, where not every detector looks.
func animatedPNG(still string, frames byte) string {
	const afterHeader = 33
	chunk := func(content string) string {
		start := binary.BigEndian.AppendUint32(nil, uint32(len(content)-4))
		return string(binary.BigEndian.AppendUint32(append(start, content...), crc32.ChecksumIEEE([]byte(content))))
	}
	return still[:afterHeader] + chunk("sRGB\x00") + chunk("acTL\x00\x00\x00"+string(frames)+"\x00\x00\x00\x00") + still[afterHeader:]
}

func TestAnAnimationIsKeptAsAFileThatABodyCanShow(t *testing.T) {
	const movingWebP = "RIFF\x2c\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
		"ANIM\x06\x00\x00\x00\x00\x00\x00\x00\x00\x00ANMF\x00\x00\x00\x00"
	still := written(t, func(w io.Writer) error { return png.Encode(w, image.NewGray(image.Rect(0, 0, 1, 1))) })
	stillImage, err := library.New("still.png", []byte(animatedPNG(still, 1)), model.Snapshot{})
	if err != nil || stillImage.Item.Kind() != model.KindImage {
		t.Fatalf("one frame became %v (%v)", stillImage.Item, err)
	}
	for _, c := range []struct{ name, content, wantPath, wantType string }{
		{"demo.png", animatedPNG(still, 2), "/files/demo.png", "image/png"},
		{"demo.apng", animatedPNG(still, 2), "/files/demo.png", "image/png"},
		{"demo.webp", movingWebP, "/files/demo.webp", "image/webp"},
	} {
		got, err := library.New(c.name, []byte(c.content), model.Snapshot{})
		file := model.ReadFile(got.Item)
		if err != nil || file.Path() != c.wantPath || file.Type != c.wantType || !file.Embeds() || string(got.Bytes[file.Hash]) != c.content {
			t.Errorf("%s became %v (%v)", c.name, file, err)
		}
		if _, err := library.Replace(got.Item, []byte(c.content)); err != nil {
			t.Errorf("%s cannot replace itself: %v", c.name, err)
		}
		if _, err := library.Replace(stillImage.Item, []byte(c.content)); err == nil || !strings.Contains(err.Error(), "as a new file") {
			t.Errorf("%s in an image's place: got %v", c.name, err)
		}
	}
	if mediaType, err := library.Recognise("still.png", []byte(still)); err == nil {
		t.Errorf("a still would be published with its metadata, as a file of %s", mediaType)
	}
}

func TestASecondUploadOfANameTakesNobodysPlace(t *testing.T) {
	drafts := model.Snapshot{}
	for _, c := range [][2]string{{"report.pdf", "report.pdf"}, {"Report.pdf", "Report-2.pdf"}} {
		got, err := library.New(c[0], []byte(pdf), drafts)
		if err != nil || got.Item.Handle() != c[1] {
			t.Errorf("got %s (%v), want %s", got.Item.Handle(), err, c[1])
		}
		drafts.Put(model.Revision{Item: got.Item})
	}
}
