package main

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/web/formtest"
)

// storeAReview leaves a token's held edit, with a request, a comment, a link and a verdict.
func (s *shell) storeAReview() {
	s.t.Helper()
	token := strings.TrimSpace(s.ok("token", "add", storedEmail, "--name", "Helper"))
	s.write("token", token)
	office := s.addAdmin().openOffice().signIn()
	defer office.server.stop()
	for _, call := range [][3]string{
		{http.MethodPatch, "/drafts.json", `{"format": 1, "services": [{"id": "consulting", "summary": {"en": "By the hour."}}]}`},
		{http.MethodPost, "/mcp", `{"jsonrpc": "2.0", "id": 1, "method": "tools/call",
			"params": {"name": "ask_for_review", "arguments": {"key": "service.consulting", "reviewer": "` + adminEmail + `"}}}`},
	} {
		request, err := http.NewRequestWithContext(s.t.Context(), call[0], office.origin+call[1], strings.NewReader(call[2]))
		s.must(err)
		request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		response, err := office.browser.Do(request)
		s.must(err)
		s.must(response.Body.Close())
	}
	review := regexp.MustCompile(`/items/[^"]+/review`).FindString(office.screen("/"))
	for button, typed := range map[string]url.Values{
		"Add the comment": {"comment": {"Which hour?"}}, "Create the link": {"recipient": {"A client"}}, "Ask for changes": {"verdict-note": {"Too short"}},
	} {
		form, _ := formtest.Press(office.screen(review), button)
		for name, value := range typed {
			form.Fields[name] = value
		}
		_, _, err := office.visit(form.Action, form.Fields)
		s.must(err)
	}
}

func (s *shell) wantStoredReview(origin string) {
	s.t.Helper()
	wantText(s.t, ask(s.t, http.MethodGet, origin+"/drafts.json", "Authorization", "Bearer "+s.read("token")).body, "By the hour.")
	review := regexp.MustCompile(`/items/[^"]+/review`).FindString(screenAfterSignIn(s.t, origin, "/"))
	wantText(s.t, screenAfterSignIn(s.t, origin, review), "through “Helper”", "Not ready", "Which hour?", "Too short")
}
