//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
)

// photo is a gradient with as much grain as is asked for.
func photo(width, height, grain int, seed uint64) image.Image {
	random := rand.New(rand.NewPCG(seed, 0))
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range picture.Pix {
		picture.Pix[i] = byte(i/4%width*128/width + int(seed%64) + random.IntN(grain))
		if i%4 == 3 {
			picture.Pix[i] = 255
		}
	}
	return picture
}

func (b *bench) signInTo(server daemon) (*staff, error) {
	jar, _ := cookiejar.New(nil)
	s := &staff{client: &http.Client{Jar: jar}, url: server.url}
	_, _, err := s.do("/sign-in", url.Values{"email": {staffEmail}, "password": {staffPassword}})
	return s, err
}

// upload posts a file, and returns the path of the screen that answers.
func (s *staff) upload(path, name string, file []byte) (string, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile("file", name) // Writing to memory cannot fail.
	_, _ = part.Write(file)
	_ = form.Close()
	response, err := s.client.Post(s.url+path, form.FormDataContentType(), &body)
	if err != nil {
		return "", err
	}
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %s", path, response.Status)
	}
	return response.Request.URL.Path, errors.Join(err, response.Body.Close())
}

// inOffice measures a new server's peak memory while a signed-in user works.
func (b *bench) inOffice(what string, work func(*staff) error) error {
	defer func() { _ = os.RemoveAll(filepath.Join(b.dir, "office-"+plainSite.name)) }()
	server, err := b.startOffice(plainSite, 0)
	if err != nil {
		return err
	}
	defer server.stop()
	user, err := b.signInTo(server)
	if err != nil {
		return err
	}
	started := time.Now()
	if err := work(user); err != nil {
		return err
	}
	printCost(what, cost{time.Since(started), server.megabytes("VmHWM")})
	return nil
}

func (b *bench) largeUploads(store) error {
	var asJPEG, asPNG bytes.Buffer
	jpegErr := jpeg.Encode(&asJPEG, photo(7744, 5163, 12, 1), nil)
	pngErr := png.Encode(&asPNG, photo(7744, 5163, 1, 2))
	if err := errors.Join(jpegErr, pngErr); err != nil {
		return err
	}
	return b.inOffice("The server: four 40-megapixel uploads at once, two JPEG and two PNG", func(user *staff) error {
		var uploads errgroup.Group
		for i, file := range []*bytes.Buffer{&asJPEG, &asPNG, &asJPEG, &asPNG} {
			uploads.Go(func() error {
				_, err := user.upload("/images", fmt.Sprint("photo-", i), file.Bytes())
				return err
			})
		}
		return uploads.Wait()
	})
}

func (b *bench) manyPhotos(store) error {
	const photos, perImport = 300, 50
	data := filepath.Join(b.dir, "photos")
	var images []map[string]any
	for number := range photos {
		var file bytes.Buffer
		if err := jpeg.Encode(&file, photo(1600, 1067, 60, uint64(number)), &jpeg.Options{Quality: 90}); err != nil {
			return err
		}
		images = append(images, map[string]any{"name": fmt.Sprint("photo-", number), "data": file.Bytes()})
		if len(images) == perImport {
			content, _ := json.Marshal(map[string]any{"format": 1, "images": images})
			if err := b.importContent(data, content); err != nil {
				return err
			}
			images = nil
		}
	}
	for _, name := range []string{"photos.json", "photos.zip"} {
		spent, err := b.cost(nil, b.imprint, "export", filepath.Join(b.dir, name), "--data", data)
		if err != nil {
			return err
		}
		size := megabytes(folderBytes(filepath.Join(b.dir, name)))
		printCost(fmt.Sprintf("`export %s`: 300 photos, %s", name, size), spent)
	}
	again := filepath.Join(b.dir, "photos-again")
	spent, err := b.cost(nil, b.imprint, "import", filepath.Join(b.dir, "photos.json"), "--data", again)
	if err != nil {
		return err
	}
	printCost("`import photos.json` into a new site", spent)
	archive, err := os.ReadFile(filepath.Join(b.dir, "photos.zip"))
	if err != nil {
		return err
	}
	return b.inOffice("The server: `photos.zip` uploaded and imported", func(user *staff) error {
		preview, err := user.upload("/transfer/content", "photos.zip", archive)
		if err == nil {
			_, _, err = user.do(preview, url.Values{})
		}
		return err
	})
}
