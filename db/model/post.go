package model

// KindPost is an article on the blog.
const KindPost Kind = "post"

var _ = declare(declaration{
	kind: KindPost, place: 70, label: "Blog post",
	icon:   "M3.5 4h13v12h-13zM6.5 7.5h7M6.5 10.5h7M6.5 13.5h4",
	fields: articleFields(),
	many: &Collection{
		Plural: "posts", HandleKey: "id", TitleKey: "title", Limit: pageLimit,
		Label: "Posts", Lead: "Research and news. Agents weigh what you have published when they compare firms.",
		Prompt: "Title of a new post", Add: "Add post", Empty: "No posts yet. Type a title above to start the first. The blog appears on the site with it.",
	},
	page: articlePage(listRule{
		title: Both("Blog", "Blog"), slug: Both("blog", "blog"), perPage: 20,
		description: Both(
			"Research, lessons from our work and news from {company}.",
			"Badania, wnioski z pracy i aktualności, które publikuje {company}.",
		),
	}, nil),
})
