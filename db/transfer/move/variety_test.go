package move_test

import (
	"fmt"
	"strings"
	"testing"
)

func hugoSite(config string, more files) files {
	more["hugo.toml"] = "baseURL = 'https://old.example/'\n" + config
	return more
}

func export(items ...string) files {
	return files{"export.xml": `<rss xmlns:wp="http://wordpress.org/export/1.2/" xmlns:content="http://purl.org/rss/1.0/modules/content/">
		<channel><link>https://old.example</link>` + strings.Join(items, "\n") + `</channel></rss>`}
}

func exported(id int, kind, status, address, content, more string) string {
	return fmt.Sprintf(`<item><title>Entry %[1]d</title><link>https://old.example%[4]s</link><wp:post_id>%[1]d</wp:post_id><wp:post_name>e%[1]d</wp:post_name>
		<wp:post_type>%[2]s</wp:post_type><wp:status>%[3]s</wp:status><wp:post_date>2024-03-05 10:00:00</wp:post_date>
		<content:encoded><![CDATA[%[5]s]]></content:encoded>%[6]s</item>`, id, kind, status, address, content, more)
}

func meta(key, value string) string {
	return "<wp:postmeta><wp:meta_key>" + key + "</wp:meta_key><wp:meta_value>" + value + "</wp:meta_value></wp:postmeta>"
}

func TestMarkupKeepsItsWords(t *testing.T) {
	for typed, want := range map[string]string{
		`Press {{< kbd Ctrl >}} now.`:                    "Press Ctrl now.",
		`{{< badge note="Two words" class="big red" >}}`: "Two words",
		"<div>\nShown\n<!-- a\n\nold words\n-->\n</div>": "Shown",
		`<div style="display:none">An answer</div>`:      "An answer",
	} {
		newSite(t).move(hugoSite("", files{"content/a.md": entry("title: A", typed)})).want("page.a", "body.en", want)
	}
	for typed, want := range map[string]string{
		`Use input[type=password] and buf[i = 0].`:                                     `Use input\[type=password] and buf\[i = 0].`,
		`<pre lang="php"><?php echo "<p>$a</p>"; ?></pre>`:                             "```php\n<?php echo \"<p>$a</p>\"; ?>\n```",
		`[vc_custom_heading text="Head"][vc_column_text]Words[/vc_column_text]`:        "Head\n\nWords",
		`[et_pb_button button_text="Order a test" size="big"]`:                         "Order a test",
		`<!-- wp:paragraph --><p>Text</p><!-- /wp:paragraph --><!-- wp:footnotes /-->`: "Text\n\n1. A note",
	} {
		newSite(t).move(export(exported(1, "post", "publish", "/a/", typed, meta("footnotes", `[{"content":"A note"}]`)))).want("post.e1", "body.en", want)
	}
}

func TestHugosSettingsForDatesAuthorsAndStaticFiles(t *testing.T) {
	s := newSite(t).move(hugoSite("permalinks.posts = '/:year/:slug/'\nfrontmatter.date = ['created', ':default']\nparams.author = 'Ada Example'\n"+
		"[[module.mounts]]\nsource = 'pictures'\ntarget = 'static/img'", files{
		"content/posts/a.md": entry("title: A\ncreated: 2020-01-02\ncover: {image: /img/a.png, alt: A board}", "Text."),
		"content/posts/b.md": entry("title: B\npublished: 2021-01-02", "Text."), "pictures/a.png": picture("a"),
	}))
	s.wantRedirects("/2020/a/", "/en/blog/a/", "/2021/b/", "/en/blog/b/").want("image.a", "alt.en", "A board").want("person.ada-example", "name", "Ada Example")
}

func TestJekyllsPlugInsForLanguages(t *testing.T) {
	newSite(t).move(files{
		"_config.yml": "languages: [en, pl]\ndefault_lang: en",
		"about.md":    entry("title: About\nlang: en\npermalink: /about/", "Us."), "o-nas.md": entry("title: O nas\nlang: pl\npermalink: /about/", "My."),
	}).wantPages("page.about").want("page.about", "body.pl", "My.")

	s := newSite(t).move(files{
		"_config.yml": "languages: [en, pl]", "_i18n/en.yml": "titles: {about: About}", "_i18n/pl.yml": "titles: {about: O nas}",
		"about.md":          entry("title: titles.about\npermalink: /about/\npermalink_pl: /o-nas/", "{% t titles.about %}: {% tf about.md %}"),
		"_i18n/en/about.md": "Us.", "_i18n/pl/about.md": "My.", "_extra/a.md": "Text.",
		"_i18n/en/_posts/2020-01-02-a.md": entry("title: A", "One."), "_i18n/pl/_posts/2020-01-02-a.md": entry("title: Ą", "Raz."),
	}).wantPages("page.about", "post.a").want("page.about", "title.pl", "O nas", "body.pl", "O nas: My.").want("post.a", "body.pl", "Raz.")
	s.wantRedirects("/pl/2020/01/02/a.html", "/pl/blog/a/", "/about/", "/en/about/").wantToDos("_extra/a.md: Jekyll by itself publishes no page")
}

func TestAThemesFolderOfPictures(t *testing.T) {
	newSite(t).move(files{
		"_config.yml": "title: T", "assets/a/one.png": picture("a"),
		"_posts/2020-01-02-a.md": entry("title: A\nmedia_subpath: /assets/a", "![One](one.png)\n\n{% for c in site.data.cves %}{{ c }}{% endfor %}"),
	}).want("post.a", "body.en", "![One](/images/one)").wantToDos("a.md:7: {% for c in site.data.cves %}")
}

func TestWordPresssFrontPageAndFurtherAddresses(t *testing.T) {
	in := func(language string) string {
		return `<category domain="language" nicename="` + language + `"/><category domain="post_translations" nicename="pll_1"/>`
	}
	s := newSite(t).move(export(exported(1, "page", "publish", "/", "Witamy.", in("pl")), exported(2, "page", "publish", "/en/home/", "Welcome.", in("en")),
		exported(3, "post", "publish", "/2024/03/e3/", "One<!--nextpage-->two", meta("_wp_old_date", "2023-12-01"))))
	s.wantPages("post.e3").want("page.home", "body.en", "Welcome.", "body.pl", "Witamy.")
	s.wantRedirects("/en/home/", "/en/", "/2023/12/e3/", "/en/blog/e3/", "/2024/03/e3/2/", "/en/blog/e3/")
}

func TestANoteTakingProgramsLinksAndComments(t *testing.T) {
	newSite(t).move(files{
		"a.md": "# A\n\n[[Second note|Next]] ![[b.png|300]] %%secret%%and `[[code]]`.", "more/Second note.md": "# B", "pictures/b.png": picture("b"),
		"c.md": "Title: Secret\nStatus: draft\n\nSecret.",
	}).wantNoSecret("notes").want("page.a", "body.en", "[Next](/en/second-note/) ![](/images/b) and `[[code]]`.")
}

func TestASectionsFrontBecomesOursOrKeepsItsTitle(t *testing.T) {
	post := entry("title: T\ndate: 2024-01-01", "Text.")
	s := newSite(t).move(hugoSite("", files{
		"content/news/_index.md": entry("title: Our news", "All of it."), "content/news/a.md": post, "content/news/b.md": post, "content/news/c.md": post,
		"content/talks/_index.md": entry("title: Talks", ""), "content/talks/d.md": post,
		"content/services/_index.md": entry("title: What we do", "Tests."), "content/services/e.md": post,
		"content/secret-project/f.md": entry("draft: true", "Secret."),
	}))
	s.want("page.post-list", "title.en", "Our news", "body.en", "All of it.").want("page.services", "title.en", "What we do").want("page.talks", "title.en", "Talks")
	s.wantRedirects("/news/", "/en/blog/", "/talks/", "/en/talks/").wantNoSecret("a section of drafts")
}
