package stafftest

import (
	"testing"

	"github.com/imprint-cms/imprint/publish/testenv"
)

// The screens that only some piece of work leads to are inspected by the test of that work.
func TestEveryScreenIsAccessibleAndFitsAPhone(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	s := adminOfDemo(t)
	for _, path := range []string{
		"/review", "/releases", "/services", "/pages", "/items/contact", "/items/guidance", "/items/navigation", "/items/wording",
		"/items/redirects", "/items/settings", "/transfer", "/move", "/audit", "/search?q=lodz", "/nowhere",
	} {
		s.open(path)
		s.inspect()
	}

	s.change("web-pentest", "name.en", "Web test")
	s.inspect()
	s.open("/hosting")
	s.follow("Test connection")
	s.see("The bucket works")
	s.inspect()
	s.open("/backups")
	s.follow("Back up now")
	s.see("taken and verified")
	s.inspect()
}
