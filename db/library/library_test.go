package library_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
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
