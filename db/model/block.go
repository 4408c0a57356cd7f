package model

import "slices"

// Block is a piece of layout that a body can ask for with a Directive.
type Block struct {
	Name, Label, Help string
	// Wraps is set if it stands round the author's text. Any other is filled from the content.
	Wraps bool
	// Wide is set if it is a whole section, for which a page gives up its side column.
	Wide bool
	// Entries is set if each heading inside it starts an entry.
	Entries bool
	// Example is what the editor inserts.
	Example Text

	arguments []argument
	// fill is nil for one that wraps.
	fill func(*Site, Directive, Lang) Filling
}

// argument is one key="value" that a block takes.
type argument struct {
	field Field
	// library is the prefix that makes the value an address, if it names an image or a file.
	library string
	// parse takes the place of the field's own, if it is set.
	parse func(string) (string, Message)
}

const mostArticles = 50

var (
	serviceArgument = argument{field: Field{Key: "service", Label: "Service", To: KindService}}
	fileArgument    = argument{
		field:   Field{Key: "name", Label: "File", Type: FileName, To: KindFile, Required: true},
		library: FilePrefix,
	}
)

func alike(example string) Text { return Both(example, example) }

var blocks = []Block{
	{
		Name: "services", Label: "Services", Wide: true,
		Help:      "All of them, or one category.",
		Example:   alike(`::services{category=""}`),
		arguments: []argument{{field: Field{Key: "category", Label: "Category", Type: Choice, Options: Categories()}}},
		fill:      fillServices,
	},
	{
		Name: "articles", Label: "Latest articles", Wide: true,
		Help:    "Of any kind, tag or service.",
		Example: alike(`::articles{count="3" kind="" tag="" service=""}`),
		arguments: []argument{
			{field: Field{Key: "kind", Label: "Kind"}, parse: parseArticleKind},
			{field: Field{Key: "tag", Label: "Tag", Type: Tag}},
			serviceArgument,
			{field: Field{Key: "count", Label: "How many", Type: Number, Min: 1, Max: mostArticles}},
		},
		fill: fillArticles,
	},
	{
		Name: "people", Label: "People", Wide: true,
		Help:      "The team, or those who deliver one service.",
		Example:   alike(`::people{service=""}`),
		arguments: []argument{serviceArgument}, fill: fillPeople,
	},
	{
		Name: "clients", Label: "Clients", Wide: true,
		Help:    "Their logos or names, from Credentials.",
		Example: alike("::clients"), fill: fillClients,
	},
	{
		Name: "testimonials", Label: "Testimonials", Wide: true,
		Help:      "All of them, or those about one service.",
		Example:   alike(`::testimonials{service=""}`),
		arguments: []argument{serviceArgument}, fill: fillTestimonials,
	},
	{
		Name: "accreditations", Label: "Accreditations", Wide: true,
		Help:    "With your insurance, from Credentials.",
		Example: alike("::accreditations"), fill: fillAccreditations,
	},
	{
		Name: "fit", Label: "Good fit", Wide: true,
		Help:    "When to choose you, and what you do not offer.",
		Example: alike("::fit"), fill: fillFit,
	},
	{
		Name: "founders", Label: "Founders", Wide: true,
		Help:    "From the company's profile.",
		Example: alike("::founders"), fill: fillFounders,
	},
	{
		Name: "enquiry", Label: "How to enquire",
		Help:    "Your address, the checklist and a button to the form.",
		Example: alike("::enquiry"), fill: fillEnquiry,
	},
	{
		Name: "file", Label: "Download",
		Help:    "A file from the library, with its type and size.",
		Example: alike(`::file{name=""}`), arguments: []argument{fileArgument}, fill: fillFile,
	},
	{
		Name: "video", Label: "Video",
		Help:    "An MP4 or WebM file from the library.",
		Example: alike(`::video{name=""}`), arguments: []argument{fileArgument}, fill: fillFile,
	},

	{
		Name: "intro", Label: "Opening", Wraps: true, Wide: true,
		Help:    "The company's description, with your text beside it.",
		Example: Both(":::intro\nYour text.\n:::", ":::intro\nTwój tekst.\n:::"),
	},
	{
		Name: "cards", Label: "Cards", Help: "Each heading starts a card.", Wraps: true, Wide: true, Entries: true,
		Example: Both(
			":::cards\n### First card\nYour text.\n\n### Second card\nYour text.\n:::",
			":::cards\n### Pierwsza karta\nTwój tekst.\n\n### Druga karta\nTwój tekst.\n:::",
		),
	},
	{
		Name: "steps", Label: "Steps", Wraps: true, Wide: true, Entries: true,
		Help: "Each heading starts a numbered step.",
		Example: Both(
			":::steps\n### First step\nYour text.\n\n### Second step\nYour text.\n:::",
			":::steps\n### Pierwszy krok\nTwój tekst.\n\n### Drugi krok\nTwój tekst.\n:::",
		),
	},
	{
		Name: "figures", Label: "Key numbers", Wraps: true, Wide: true, Entries: true,
		Help: "Each heading is a number, with its meaning below.",
		Example: Both(
			":::figures\n### 10\nYour text.\n\n### 20\nYour text.\n:::",
			":::figures\n### 10\nTwój tekst.\n\n### 20\nTwój tekst.\n:::",
		),
	},
	{
		Name: "faq", Label: "Questions and answers", Wraps: true, Entries: true,
		Help: "Each heading is a question that unfolds.",
		Example: Both(
			":::faq\n### First question?\nYour text.\n\n### Second question?\nYour text.\n:::",
			":::faq\n### Pierwsze pytanie?\nTwój tekst.\n\n### Drugie pytanie?\nTwój tekst.\n:::",
		),
	},
	{
		Name: "split", Label: "Image beside text", Wraps: true, Wide: true,
		Help: "The image stands on the left or on the right.",
		Example: Both(
			":::split{image=\"\" side=\"right\"}\nYour text.\n:::",
			":::split{image=\"\" side=\"right\"}\nTwój tekst.\n:::",
		),
		arguments: []argument{
			{
				field:   Field{Key: "image", Label: "Image", Type: Slug, To: KindImage, Required: true},
				library: ImagePrefix,
			},
			{
				field: Field{
					Key: "side", Label: "Side", Type: Choice, Default: byDefault("right"),
					Options: []Option{{"right", "On the right"}, {"left", "On the left"}},
				},
			},
		},
	},
	{
		Name: "gallery", Label: "Gallery", Wraps: true,
		Help:    "Images in a grid.",
		Example: alike(":::gallery\n![](/images/)\n:::"),
	},
	{
		Name: "details", Label: "Folded text", Help: "A title that unfolds its text.", Wraps: true,
		Example: Both(
			":::details{title=\"More\"}\nYour text.\n:::",
			":::details{title=\"Więcej\"}\nTwój tekst.\n:::",
		),
		arguments: []argument{{field: Field{Key: "title", Label: "Title", Required: true}}},
	},
	{
		Name: "buttons", Label: "Buttons", Help: "A list of links. At the top of a page of blocks, it goes into the header.", Wraps: true,
		Example: Both(":::buttons\n- [Your text](/en/)\n:::", ":::buttons\n- [Twój tekst](/pl/)\n:::"),
	},
}

// Fields describes the block's arguments, for its form. One that names an item has its kind in To.
func (b Block) Fields() []Field {
	var fields []Field
	for _, each := range b.arguments {
		fields = append(fields, each.field)
	}
	return fields
}

// Blocks lists every block, those that are filled from the content first.
func Blocks() []Block { return slices.Clone(blocks) }

func blockNamed(name string) *Block {
	for i := range blocks {
		if blocks[i].Name == name {
			return &blocks[i]
		}
	}
	return nil
}

var homeBlocks = []string{"services", "fit", "articles", "accreditations", "clients", "testimonials", "founders"}

// StandardHome lists what follows the opening of a home page whose body has no blocks.
func StandardHome() []Directive {
	var directives []Directive
	for _, name := range homeBlocks {
		directives = append(directives, Directive{Block: blockNamed(name)})
	}
	return directives
}

// AsStandardHome spells out the layout that the home page gives a body with no blocks.
func AsStandardHome(body string) string {
	body = ":::intro\n" + body + "\n:::"
	for _, name := range homeBlocks {
		body += "\n\n::" + name
	}
	return body
}

// SpellOutHome gives the home page's body the blocks of the standard layout, in each language that has none.
func (it Item) SpellOutHome() {
	for _, lang := range Languages() {
		if body := it.Get(it.BodyPath(lang)); len(DirectivesIn(body)) == 0 {
			it.Values[it.BodyPath(lang)] = AsStandardHome(body)
		}
	}
}
