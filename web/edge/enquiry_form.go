package edge

import (
	"html"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/imprint-cms/imprint/publish/inbox"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	formType     = "application/x-www-form-urlencoded"
	maxQuestions = 500
)

// emailPattern is lenient, but needs a dot in the domain: browsers let a forgotten ending through.
var emailPattern = regexp.MustCompile(`^[^\x00-\x20@]{1,64}@[^\x00-\x20@.]{1,63}(\.[^\x00-\x20@.]{1,63}){1,8}$`)

// readEnquiry returns what it could read, with 200 or the status of a refusal.
func readEnquiry(r *http.Request, rules *release.Enquiries) (inbox.Enquiry, int) {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	if !strings.EqualFold(strings.TrimSpace(mediaType), formType) {
		return inbox.Enquiry{}, http.StatusBadRequest
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, int64(rules.MaxBodyBytes)+1))
	if err != nil {
		return inbox.Enquiry{}, http.StatusBadRequest
	}
	if len(body) > rules.MaxBodyBytes {
		// The form sends its language first.
		first, _, _ := strings.Cut(string(body), "&")
		return inbox.Enquiry{Language: strings.TrimPrefix(first, "language=")}, http.StatusRequestEntityTooLarge
	}
	fields, readable := parseForm(string(body))
	if !readable {
		return inbox.Enquiry{}, http.StatusBadRequest
	}
	enquiry, textBytes := enquiryOf(fields)
	switch {
	case textBytes > rules.MaxTextBytes:
		return enquiry, http.StatusRequestEntityTooLarge
	case enquiry.Name == "" || !emailPattern.MatchString(enquiry.Email):
		return enquiry, http.StatusUnprocessableEntity
	}
	return enquiry, http.StatusOK
}

// parseForm refuses text that is not UTF-8, which would be stored misread.
func parseForm(body string) (url.Values, bool) {
	decoded, err := url.QueryUnescape(body)
	if err != nil || !utf8.ValidString(decoded) {
		return nil, false
	}
	fields, err := url.ParseQuery(strings.ReplaceAll(body, ";", "%3B"))
	return fields, err == nil
}

func enquiryOf(fields url.Values) (enquiry inbox.Enquiry, textBytes int) {
	text := func(name string) string {
		value := strings.Trim(strings.ReplaceAll(fields.Get(name), "\r\n", "\n"), " \t\n")
		textBytes += len(value)
		return value
	}
	enquiry = inbox.Enquiry{
		Language: text("language"), Name: text("name"), Email: text("email"), Service: text("service"),
		Message: text("message"), Trap: text(inbox.TrapField),
	}
	for n := 1; n <= maxQuestions; n++ {
		answer := inbox.Answer{Question: text("question" + strconv.Itoa(n)), Answer: text("answer" + strconv.Itoa(n))}
		if answer != (inbox.Answer{}) {
			enquiry.Answers = append(enquiry.Answers, answer)
		}
	}
	return enquiry, textBytes
}

// refusalPage gives the visitor their form back, with all that they typed.
func refusalPage(form release.Form, status int, enquiry inbox.Enquiry) string {
	escape := html.EscapeString
	var answers strings.Builder
	for i, answer := range enquiry.Answers {
		answers.WriteString(fill(form.Answer, map[string]string{
			"number": strconv.Itoa(i + 1), "question": escape(answer.Question), "answer": escape(answer.Answer),
		}))
	}
	return fill(form.Refusal, map[string]string{
		"reason": escape(form.Reasons[status]), "answers": answers.String(),
		"name": escape(enquiry.Name), "email": escape(enquiry.Email),
		"service": escape(enquiry.Service), "message": escape(enquiry.Message),
	})
}

func fill(blanks release.Blanks, values map[string]string) string {
	var page strings.Builder
	for i, piece := range blanks {
		if i%2 == 1 {
			piece = values[piece]
		}
		page.WriteString(piece)
	}
	return page.String()
}
