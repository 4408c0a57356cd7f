package move_test

import (
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func TestAHugoSiteArrives(t *testing.T) {
	s := newSite(t).move(fixture(t, "hugo"), "Advisories=advisory")
	s.wantPages("page.about", "page.method", "post.routers", "advisory.hl-1", "post.embargoed (hidden)", "post.later (hidden)")
	s.want("page.home", "title.en", "We test routers")
	s.want("page.method", "parent", string(s.item("page.about").ID))
	s.want("page.about", "title.pl", "O nas", "description.en", "Who we are.", "body.pl", "Piszemy o [routerach](/pl/blog/routery/).",
		"body.en", "We wrote [on routers](/en/blog/routers/#the-fault), [the same by file](/en/blog/routers/),\n"+
			"[the same in full](/en/blog/routers/), a dead link, a draft,\n"+
			"[our report](/files/report.pdf), [our feed](/en/feed.xml) and our chat (`irc://chat.example/heron`).")
	s.want("post.routers", "title.en", "Routers & you", "title.pl", "Routery i ty", "date", "2024-03-05", "image", string(s.item("image.board").ID))
	wantText(t, s.item("post.routers").Get("body.en"), "![The board](/images/board) ![](/images/plain) Lost picture [Remote](https://cdn.example/x.png)",
		`![Close up](/images/board "The debug port")`, "Shiny words", "| **UART** |",
		"```c\nif (a < b) { run(\"[x](/gone/)\"); }\n```", "```html\n<b>{{< figure src=\"x\" >}}</b> [y](/gone/)\n```")
	s.want("person.ada-example", "name", "Ada Example")
	s.want("advisory.hl-1", "vendor", "Example Networks", "cvss", "")
	wantText(t, string(s.render().Path("/en/advisories/hl-1/").Body), "CVE-2023-99999", "Reported")
	wantText(t, string(s.render().Path("/pl/o-nas/").Body), "Kim jesteśmy")
	s.wantRedirects("/about/", "/en/about/", "/about/index.html", "/en/about/", "/team.html", "/en/about/", "/de/about/", "/en/about/",
		"/about/method", "/en/about/method/", "/2024/03/routers/", "/en/blog/routers/", "/pl/2024/03/routery/", "/pl/blog/routery/",
		"/posts/", "/en/blog/", "/advisories/index.xml", "/en/advisories/feed.xml", "/pl/index.xml", "/pl/feed.xml", "/tags/iot/", "/en/tags/iot/",
		"/company", "/en/about/", "/jobs", "https://jobs.example/heron",
		"/2024/03/routers/board.png", "/assets/board-", "/img/unused.png", "/assets/unused-")
	s.wantToDos("content/posts/routers/index.md:17: {{< sparkle >}} is not known", "content/posts/routers/index.md:15: https://www.youtube.com/",
		"content/posts/routers/index.md:9: The picture lost.png is not in the source", "content/posts/routers/index.md:9: plain.png has no description in English",
		"content/about/_index.md:10: The link /gone/", "/2024/05/secret-flaw/ leads to a page that is hidden", "content/about/_index.md:5: The detail “mood”",
		"content/about/_index.de.md:1: It is in a third language (de)", "netlify.toml:5: The rule /shop/*", "hl-1.md:6: “high” was left out")
}

func TestAJekyllSiteArrives(t *testing.T) {
	s := newSite(t).move(fixture(t, "jekyll"), "_work=case-study")
	s.wantPages("page.about", "post.routers", "post.modems", "case-study.bank", "page.internal (hidden)", "post.idea (hidden)", "post.held (hidden)")
	s.want("page.home", "title.en", "Heron Labs", "body.en", "We test [routers](/en/about/).")
	s.want("page.about", "title.pl", "O nas", "body.en", "See [the post](/en/blog/routers/) and [the bank](/en/case-studies/bank/).")
	s.want("post.routers", "body.en", "![The board](/images/board)\n\n**Careful:** it bites\n\n```ruby\nputs \"a < b\"\n```\n\n`{{ untouched }}`")
	s.want("case-study.bank", "client", "Example Bank", "date", "2023-06-01")
	if tags := strings.Join(s.item("post.routers").Tags(), " "); tags != "iot firmware research" {
		t.Errorf("the tags are %s", tags)
	}
	s.wantRedirects("/site/", "/en/", "/site/who.html", "/en/about/", "/site/pl/o-nas.html", "/pl/o-nas/", "/site/research/2024/routers.html", "/en/blog/routers/",
		"/site/work/bank/", "/en/case-studies/bank/", "/site/feed.xml", "/en/feed.xml", "/site/page2/", "/en/blog/", "/site/moved.html", "https://elsewhere.example/")
	s.wantToDos("_posts/2024-03-05-routers.md:17: {% sparkle %}")
}

func TestAFolderOfMarkdownArrives(t *testing.T) {
	s := newSite(t).move(fixture(t, "markdown"))
	s.wantPages("page.start", "post.news", "page.idea (hidden)")
	s.want("page.home", "title.en", "Heron Labs", "body.en", "Read [the guide](/en/start/#first-step).")
	s.want("page.start", "title.en", "Getting started", "body.en", "## First step\n\n![A board](/images/a-board) and outside.")
	s.want("post.news", "date", "2024-03-05")
}

func TestAWordPressExportArrives(t *testing.T) {
	s := newSite(t).move(fixture(t, "wordpress"))
	s.wantPages("page.about", "page.method", "post.routers",
		"page.secret-page (hidden)", "post.secret-draft (hidden)", "post.secret-locked (hidden)", "post.secret-plans (hidden)")
	s.want("post.routers", "title.en", "Routers & you", "image", string(s.item("image.board").ID),
		"body.en", "First line  \nsecond line\n\n![The board](/images/board \"The debug port\")\n\n"+
			":::gallery\n\n![A green board](/images/board)\n\n![](/images/case)\n\n:::\n\n"+
			"See [our method](/en/about/method/) and [the report](/files/report.pdf). Shiny words",
		"body.pl", "## Błąd\n\n```\nif (a < b) [gallery]\n```\n\n[https://video.example/1](https://video.example/1)")
	s.wantRedirects("/2024/03/modems/", "/en/blog/routers/", "/pl/2024/03/żółte-routery/", "/pl/blog/zolte-routery/", "/about/method/", "/en/about/method/",
		"/feed/", "/en/feed.xml", "/category/research/", "/en/tags/research/", "/author/ada/", "/en/team/ada-example/", "/wp-sitemap.xml", "/sitemap.xml",
		"/wp-content/uploads/2024/03/report.pdf", "/files/report.pdf", "/wp-content/uploads/2024/03/board-300x200.png", "/assets/board-")
	menu := s.render().Site().Navigation.Main
	if len(menu) != 1 || menu[0].Page.Item != s.item("page.about").ID || menu[0].Children[0].URL != "https://jobs.example/" {
		t.Errorf("the menu is %+v", menu)
	}
	s.wantToDos("such as /?p=123, cannot redirect", "export.xml:14: [sparkle]", "export.xml:42: “Secret with a password” is hidden")
}

func entry(matter, text string) string { return "---\n" + matter + "\n---\n" + text + "\n" }

func TestTranslationsWithNamesOfTheirOwnArePairedByDayAndPicture(t *testing.T) {
	newSite(t).move(files{
		"en/routers.md": entry("title: Routers\ndate: 2024-01-01\nimage: /a.png", "One."), "pl/routery.md": entry("title: Routery\ndate: 2024-01-01\nimage: /a.png", "Raz."),
		"en/modems.md": entry("title: Modems\ndate: 2024-01-01", "Two."), "pl/wiosna.md": entry("title: Wiosna\ndate: 2024-01-01", "Dwa."), "a.png": picture("a"),
	}).wantPages("post.routers", "post.modems", "post.wiosna").want("post.routers", "title.pl", "Routery")
}

func TestADraftTranslationDoesNotJoinItsPublicPage(t *testing.T) {
	old := files{"en/a.md": entry("title: A", "Public."), "pl/a.md": entry("title: Ą\ndraft: true", "Tajne.")}
	s := newSite(t).move(old).wantPages("page.a", "page.a-2 (hidden)").want("page.a", "body.pl", "")
	s.move(old.with("pl/a.md", "draft: true", "")).wantPages("page.a").want("page.a", "body.pl", "Tajne.")
}

func TestTheLanguageOfWhatNamesNone(t *testing.T) {
	old := files{"a.md": entry("title: Usługa", "Zażółć gęślą jaźń.")}
	s := newSite(t).move(old).want("page.a", "title.pl", "Usługa", "title.en", "")
	wantText(t, model.Sentences(s.plan.Notes...).Error(), "taken to be in Polish")
	s.request.Language = model.English
	s.move(old).want("page.a", "title.en", "Usługa", "title.pl", "")
}

func TestATextPastTheLimitGoesOnInFurtherPages(t *testing.T) {
	text := strings.Repeat("## Part\n\n"+strings.Repeat("word ", 1000)+"[link][far]\n\n", 60) + "[far]: https://far.example/"
	s := newSite(t).move(files{"long.md": entry("title: Long\ndate: 2024-01-01", text)}).wantPages("post.long", "post.long-2")
	whole := s.item("post.long").Get("body.en") + s.item("post.long-2").Get("body.en")
	if words, links := strings.Count(whole, "word"), strings.Count(whole, "(https://far.example/)"); words != 60_000 || links != 60 {
		t.Errorf("%d words and %d links arrived", words, links)
	}
	wantText(t, whole, "[Long (2)](/en/blog/long-2/)")
	s.wantToDos("long.md:1: It was over the limit of 200 KB")
}

func TestWhatIsHereAlreadyKeepsItsAddress(t *testing.T) {
	s := newSite(t).load(`{"format": 1, "pages": [{"id": "about", "title": {"en": "About"}, "body": {"en": "Ours."}}, {"id": "contact", "title": {"en": "Write", "pl": "Napisz"}}],
		"people": [{"id": "ada", "name": "Ada Example", "jobTitle": {"en": "Tester", "pl": "Testerka"}}], "redirects": [{"from": "/posts/", "to": "/en/"}]}`)
	old := fixture(t, "hugo")
	old["content/contact.md"] = entry("title: Contact", "Call us.")
	s.move(old).want("page.about", "body.en", "Ours.").want("page.contact", "title.en", "Write")
	s.wantRedirects("/about/", "/en/about-2/", "/contact/", "/en/contact-2/", "/posts/", "/en/")
	if authors := s.item("post.routers").Authors(); len(authors) != 1 || authors[0] != s.item("person.ada").ID {
		t.Errorf("the authors are %v", authors)
	}
}

func TestAFileThatStoodAmongOursKeepsItsName(t *testing.T) {
	old := files{"hugo.toml": `baseURL = "/"`, "content/a.md": "Text.", "static/2020/a.pdf": "%PDF-1.4 old", "static/files/a.pdf": "%PDF-1.4 new"}
	s := newSite(t).move(old).move(old).wantEdits(0).wantRedirects("/2020/a.pdf", "/files/2020-a.pdf")
	if got, want := string(s.render().Path("/files/a.pdf").Stored), s.item("file.a.pdf").StoredHash(); got != want || s.toDos() != "content/a.md:1: It had no title, so it is called “A”.\n" {
		t.Errorf("/files/a.pdf is %s, want %s. To do: %s", got, want, s.toDos())
	}
}

func TestPagesDeeperThanTheLimitStandHigherUp(t *testing.T) {
	old := files{"hugo.toml": `baseURL = "/"`}
	for _, folder := range []string{"a", "a/b", "a/b/c", "a/b/c/d"} {
		old["content/"+folder+"/_index.md"] = entry("title: T", "Text.")
	}
	newSite(t).move(old).wantRedirects("/a/b/c/", "/en/a/b/c/", "/a/b/c/d/", "/en/a/b/d/")
}

func TestABadChoiceNamesTheGoodOnes(t *testing.T) {
	for choice, want := range map[string]string{
		"research=post": "It has: about, advisories, pages, posts.", "posts=article": "Choose post, advisory, case-study, page or skip",
	} {
		if err := newSite(t).try(fixture(t, "hugo"), choice); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", choice, err)
		}
	}
}
