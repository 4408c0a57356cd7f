package web

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"time"
)

// doubleClick is how soon the same form, sent again, is still the same click.
const doubleClick = 5 * time.Second

// click stands for a form and who sent it.
func (r *request) click() [sha256.Size]byte {
	sent := fmt.Appendln(nil, r.SignIn.ID, r.URL.Path, r.PostForm.Encode())
	if r.MultipartForm != nil {
		for _, file := range r.MultipartForm.File["file"] {
			content, _ := readUpload(file) // The handler reports a file that cannot be read.
			sent = fmt.Appendln(sent, file.Filename, sha256.Sum256(content))
		}
	}
	return sha256.Sum256(sent)
}

// firstClick is a form that has been sent once.
type firstClick struct {
	click [sha256.Size]byte
	done  chan struct{}
	// redirect is set, before done is closed, to the headers of a success.
	redirect http.Header
}

// once gives a double click the first click's answer.
// Without scripts both arrive, and the browser shows only the second.
func (a *App) once(handle handler) handler {
	return func(r *request) error {
		mine := &firstClick{click: r.click(), done: make(chan struct{})}
		defer close(mine.done)
		a.clicking.Lock()
		_, first, repeats := a.clicks.Newest(func(c *firstClick) bool { return c.click == mine.click })
		if !repeats {
			a.clicks.PutFor(strconv.FormatInt(r.SignIn.ID, 10), 1, mine)
		}
		a.clicking.Unlock()
		if repeats {
			<-first.done
		}
		if repeats && first.redirect != nil && !r.wantsJSON() {
			maps.Copy(r.w.Header(), first.redirect.Clone())
			r.w.WriteHeader(http.StatusSeeOther)
			return nil
		}
		// The second click makes the browser give the first up.
		r.Request = r.WithContext(context.WithoutCancel(r.Context()))
		err := handle(r)
		if err == nil && r.w.Header().Get("Location") != "" {
			mine.redirect = r.w.Header().Clone()
		}
		return err
	}
}
