//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image/jpeg"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// oldSite is a Hugo site of 1,000 articles and 500 photos, one in ten of them as a camera takes it.
func oldSite() ([]byte, error) {
	const articles, photos = 1000, 500
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(name string, data []byte) {
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: name}) // Writing to memory cannot fail.
		_, _ = file.Write(data)
	}
	add("hugo.toml", []byte(`baseURL = "https://old.example/"`))
	for number := range articles {
		text := strings.Repeat("## Finding\n\n"+strings.Repeat("The router trusts what it is sent. ", 25)+"\n\n", 8)
		add(fmt.Sprintf("content/posts/%d.md", number), fmt.Appendf(nil,
			"---\ntitle: Article %d\ndate: 2024-03-05\ntags: [tag-%d]\n---\n![A board](/%d.jpg) [Next](/posts/%d/)\n\n%s",
			number, number%50, number%photos, (number+1)%articles, text))
	}
	for number := range photos {
		width, height := 1600, 1067
		if number%10 == 0 {
			width, height = 4000, 3000
		}
		var file bytes.Buffer
		if err := jpeg.Encode(&file, photo(width, height, 20, uint64(number)), nil); err != nil {
			return nil, err
		}
		add(fmt.Sprintf("static/%d.jpg", number), file.Bytes())
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// moveIn measures both ways of moving a large site in.
func (b *bench) moveIn() error {
	archive, err := oldSite()
	name := filepath.Join(b.dir, "old-site.zip")
	if err := errors.Join(err, os.WriteFile(name, archive, 0o600)); err != nil {
		return err
	}
	fmt.Println("\nMoving in")
	printHeader("Work", "Time", "Peak memory")
	spent, err := b.cost(nil, b.imprint, "import", name, "--data", filepath.Join(b.dir, "moved"))
	if err != nil {
		return err
	}
	printCost("`import` of 1,000 articles and 500 photos, "+megabytes(folderBytes(name)), spent)
	return b.inOffice("The server: that site uploaded and moved in", func(user *staff) error {
		sections, err := user.upload("/move", "old-site.zip", archive)
		if err != nil {
			return err
		}
		screen, _, err := user.do(sections, url.Values{})
		for ; err == nil && strings.Contains(screen, "data-refresh"); time.Sleep(time.Second) {
			screen, _, err = user.do(sections+"/preview", nil)
		}
		if err == nil {
			_, _, err = user.do(sections+"/preview", url.Values{})
		}
		return err
	})
}
