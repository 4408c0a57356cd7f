package model

// KindPage is an ordinary page, or one of those that are built in.
const KindPage Kind = "page"

var pageLimit = &Limit{MaxPages, Say("pages and articles")}

var _ = declare(declaration{
	kind: KindPage, place: 60, label: "Page",
	icon: "M5 2.5h7l3.5 3.5v11.5H5zM8 10h4.5M8 13.5h4.5",
	fields: []Field{
		{Key: "id", Label: "Page id", Managed: true},
		pageTitle,
		pageDescription,
		pageBody,
		pageImage,
		pageSlug.starting("Address and publication"),
		parentField,
		embargoField,
		hiddenField,
	},
	many: &Collection{
		Plural: "pages", HandleKey: "id", TitleKey: "title", Limit: pageLimit,
		Label: "Pages", Lead: "Some pages are built from your other content. Add any more that you need.",
		Prompt: "Title of a new page", Add: "Add page",
	},
	page: &pageRule{description: "description", body: "body", slug: "slug", oneLanguage: true, builtIn: mainPages},
})

var (
	pageTitle       = Field{Key: "title", Label: "Title", Localised: true, Required: true}
	pageDescription = Field{
		Key: "description", Label: "Description", Type: Paragraph, Localised: true,
		Help: "A sentence or two, shown under the title and to search engines and agents.",
	}
	pageBody  = Field{Key: "body", Label: "Body", Type: Markdown, Localised: true}
	pageImage = Field{
		Key: "image", Label: "Hero image", Type: ImageRef,
		Help: "Shown beside the title, and in link previews.",
	}
	pageSlug = Field{
		Key: "slug", Label: "Slug", Type: Slug, Localised: true,
		Help: "The last part of the page's address. If you change it, the old address redirects.",
	}
)
