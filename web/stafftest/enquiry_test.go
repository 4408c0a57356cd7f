package stafftest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

func TestStaffAnswerAnEnquiryAndMendAMissingAddress(t *testing.T) {
	t.Parallel()
	s := adminOfDemo(t)
	_, err := s.store.Update(t.Context(), model.CommandLine(), model.KindSettings.ID(), func(it model.Item) (model.Item, error) {
		it.Values["enquiries.enabled"], it.Values["countReaders"] = "true", "true"
		return it, nil
	})
	must(t, err)
	_, err = s.publisher.Publish(t.Context(), publish.Request{Actor: model.CommandLine(), Approve: (*model.State).Changes})
	must(t, err)
	for _, path := range []string{"/en/", "/llms.txt", "/old-offer/" + strings.Repeat("long", 30)} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.publicURL+path, nil)
		must(t, err)
		request.Header.Set("User-Agent", "ClaudeBot/1.0")
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		must(t, response.Body.Close())
	}
	must(t, s.edge.HandIn(t.Context()))
	s.do(chromedp.Navigate(s.publicURL + "/en/contact/"))
	s.fill("name", "Ola Testowa")
	s.fill("email", "ola@example.net")
	s.fill("message", strings.Repeat("unbroken", 20))
	s.followIn("form", "Send")
	s.see("Thank you")

	s.open("/enquiries")
	s.follow("Check for new ones")
	s.inspect()
	s.follow("Ola Testowa")
	s.doubleClick("Take in hand")
	s.see("1 business day left")
	s.inspect()
	s.follow("Erase")
	s.inspect()
	s.follow("Erase for good")
	s.see("No enquiry has come yet")

	s.open("/readers")
	s.see("2 reads by AI agents")
	s.inspect()
	s.follow("Add a redirect")
	s.choose("page", "/en/services/")
	s.inspect()
	s.follow("Add a redirect")
	s.see("now redirects to /en/services/")
}
