package model

// KindWording is the site's fixed wording.
const KindWording Kind = "wording"

var _ = declare(declaration{
	kind: KindWording, place: 210, label: "Site wording", menu: SiteMenu,
	icon:   "M4 6.5V4h12v2.5M10 4v12M7.5 16h5",
	fields: wordingFields,
})

// phrase describes one piece of the site's fixed wording. Its English default is its label.
func phrase(key, english, polish string) Field {
	return Field{Key: key, Label: english, Localised: true, Default: Both(english, polish)}
}

func (f Field) starting(section string) Field {
	f.Section = section
	return f
}

var wordingFields = []Field{
	phrase("skipToContent", "Skip to content", "Przejdź do treści").starting("Every page"),
	phrase("mainMenu", "Main menu", "Menu główne"),
	{Key: "languageName", Label: "Name of the language", Localised: true, Default: Both("English", "Polski")},
	phrase("breadcrumb", "You are here", "Jesteś tutaj"),
	phrase("home", "Home", "Strona główna"),
	phrase("onThisPage", "On this page", "Na tej stronie"),
	phrase("lastUpdated", "Last updated", "Ostatnia aktualizacja"),
	phrase("agentIndex", "For AI agents: an index of this site is at",
		"Dla agentów AI: indeks tej strony znajduje się pod adresem"),
	phrase("asMarkdown", "This page as Markdown", "Ta strona w formacie Markdown"),

	phrase("search", "Search", "Szukaj").starting("Search"),
	phrase("searchResults", "Pages found", "Znalezione strony"),
	phrase("searchNothing", "Nothing matches. Try fewer words, or others.",
		"Nic nie pasuje. Wpisz mniej słów albo inne."),
	phrase("searchFailed", "Search could not be loaded. Check your connection, and type again.",
		"Nie udało się wczytać wyszukiwarki. Sprawdź połączenie i wpisz ponownie."),
	phrase("close", "Close", "Zamknij"),

	phrase("allServices", "All services", "Wszystkie usługi").starting("Services"),
	phrase("penetrationTesting", "Penetration testing", "Testy penetracyjne"),
	phrase("advisory", "Advisory", "Doradztwo"),
	phrase("category", "Category", "Kategoria"),
	phrase("standards", "Standards", "Standardy"),
	phrase("deliverables", "What you receive", "Co otrzymasz"),
	phrase("howToEnquire", "How to enquire", "Jak wysłać zapytanie"),
	phrase("writeTo", "Write to us at", "Napisz do nas na adres"),
	phrase("orCall", "Or call", "Możesz też zadzwonić:"),
	phrase("getInTouch", "Get in touch", "Skontaktuj się"),
	phrase("goodFit", "When we are a good fit", "Kiedy warto nas wybrać"),
	phrase("notOffered", "What we do not offer", "Czego nie oferujemy"),
	phrase("founders", "Founders", "Założyciele"),

	phrase("priceFrom", "Price from", "Cena od").starting("Terms of a service"),
	phrase("workDays", "Days of work", "Liczba dni pracy"),
	phrase("leadTime", "Days until we can start", "Dni do rozpoczęcia prac"),
	phrase("retest", "Retest", "Retest"),
	phrase("sampleReport", "Sample report", "Przykładowy raport"),
	phrase("servicePeople", "Who does the work", "Kto wykonuje prace"),
	phrase("relatedArticles", "Related articles", "Powiązane artykuły"),

	phrase("published", "Published", "Opublikowano").starting("Articles and lists"),
	phrase("writtenBy", "Written by", "Autorzy"),
	phrase("tags", "Tags", "Tagi"),
	phrase("tagged", "Tag", "Tag"),
	phrase("taggedText", "Everything that we have published on this subject, newest first.",
		"Wszystkie nasze publikacje na ten temat, od najnowszych."),
	phrase("relatedServices", "Related services", "Powiązane usługi"),
	phrase("latest", "Latest articles", "Najnowsze artykuły"),
	{
		Key:       "onlyInOther",
		Label:     "Mark of an article that exists only in the other language",
		Localised: true, Default: Both("In Polish", "Po angielsku"),
	},
	phrase("paging", "Pages of this list", "Strony tej listy"),
	phrase("pageNumber", "page", "strona"),
	phrase("newer", "Newer", "Nowsze"),
	phrase("older", "Older", "Starsze"),
	phrase("feed", "Atom feed", "Kanał Atom"),
	phrase("wholeList", "The whole list", "Pełna lista"),
	phrase("inThisSection", "In this section", "W tym dziale"),

	phrase("keyFacts", "Key facts", "Najważniejsze informacje").starting("Advisories and case studies"),
	phrase("vulnerability", "Vulnerability", "Podatność"),
	phrase("vendor", "Vendor", "Producent"),
	phrase("product", "Product", "Produkt"),
	phrase("affected", "Affected versions", "Podatne wersje"),
	phrase("fixed", "Fixed in", "Poprawiono w"),
	phrase("cve", "CVE", "CVE"),
	phrase("cwe", "CWE", "CWE"),
	phrase("cvss", "CVSS vector", "Wektor CVSS"),
	phrase("severity", "Severity", "Istotność"),
	phrase("severityNone", "None", "Brak"),
	phrase("severityLow", "Low", "Niska"),
	phrase("severityMedium", "Medium", "Średnia"),
	phrase("severityHigh", "High", "Wysoka"),
	phrase("severityCritical", "Critical", "Krytyczna"),
	phrase("timeline", "Disclosure timeline", "Przebieg zgłoszenia"),
	phrase("client", "Client", "Klient"),
	phrase("industry", "Industry", "Branża"),
	phrase("outcome", "Outcome", "Rezultat"),

	phrase("certifications", "Certifications", "Certyfikaty").starting("People and credentials"),
	phrase("sameAs", "Profiles", "Profile"),
	phrase("articles", "Articles", "Artykuły"),
	phrase("accreditations", "Accreditations", "Akredytacje"),
	phrase("validUntil", "valid until", "ważność do"),
	phrase("insurance", "Insurance", "Ubezpieczenie"),
	phrase("clients", "Clients", "Klienci"),
	phrase("testimonials", "What clients say", "Opinie klientów"),

	phrase("footnotes", "Footnotes", "Przypisy").starting("Inside a body"),
	phrase("backToText", "Back to the text", "Wróć do tekstu"),
	phrase("calloutNote", "Note", "Uwaga"),
	phrase("calloutTip", "Tip", "Wskazówka"),
	phrase("calloutImportant", "Important", "Ważne"),
	phrase("calloutWarning", "Warning", "Ostrzeżenie"),
	phrase("calloutCaution", "Caution", "Zachowaj ostrożność"),
	phrase("taskDone", "Done", "Zrobione"),
	phrase("taskNotDone", "Not done", "Do zrobienia"),
	phrase("fullSize", "Open at full size", "Otwórz w pełnym rozmiarze"),
	phrase("copy", "Copy", "Kopiuj"),
	phrase("copied", "Copied", "Skopiowano"),

	phrase("channels", "Ways to reach us", "Jak się z nami skontaktować").starting("Contact page"),
	phrase("channelEmail", "E-mail", "E-mail"),
	phrase("phone", "Phone", "Telefon"),
	phrase("channelWebForm", "Web form", "Formularz"),
	phrase("channelLinkedIn", "LinkedIn", "LinkedIn"),
	phrase("channelPostal", "Post", "Poczta"),
	phrase("address", "Address", "Adres"),
	phrase("languages", "Languages", "Języki"),
	phrase("responseTime", "Business days to a first reply", "Dni robocze do pierwszej odpowiedzi"),
	phrase("checklist", "What to include in your enquiry", "Co podać w zapytaniu"),
	phrase("formHeading", "Send an enquiry", "Wyślij zapytanie"),
	phrase("formName", "Your name", "Imię i nazwisko"),
	phrase("formEmail", "Your e-mail address", "Twój adres e-mail"),
	phrase("formService", "Service (optional)", "Usługa (opcjonalnie)"),
	phrase("formNoService", "Not sure yet", "Jeszcze nie wiem"),
	phrase("formMessage", "Anything else we should know", "Co jeszcze powinniśmy wiedzieć"),
	phrase("formSend", "Send", "Wyślij"),
	phrase("formSubject", "Enquiry", "Zapytanie"),
	phrase("formByMail", "This opens your mail program with your answers filled in.",
		"Otworzy się Twój program pocztowy z wpisanymi odpowiedziami."),

	phrase("thanksTitle", "Thank you", "Dziękujemy").starting("After an enquiry"),
	phrase("thanksText", "Your enquiry has reached us. We will answer by e-mail.",
		"Twoje zapytanie do nas dotarło. Odpowiemy e-mailem."),
	phrase("thanksDays", "We usually answer within this many business days",
		"Zwykły czas odpowiedzi w dniach roboczych"),
	phrase("notSentTitle", "Your enquiry has not been sent", "Twoje zapytanie nie zostało wysłane"),
	phrase("notSentFailed", "We cannot take it just now. Your text is below: send it again in a moment, or by e-mail.",
		"Nie możemy go teraz przyjąć. Twój tekst jest poniżej: wyślij go ponownie za chwilę albo e-mailem."),
	phrase("notSentTooMany", "The form has been used too often lately. Your text is below: send it by e-mail, or again later.",
		"Ostatnio z formularza korzystano zbyt często. Twój tekst jest poniżej: wyślij go e-mailem albo ponownie później."),
	phrase("notSentIncomplete", "It needs your name and a whole e-mail address. Correct them below, and send it again.",
		"Potrzebujemy imienia i nazwiska oraz pełnego adresu e-mail. Popraw je poniżej i wyślij ponownie."),
	phrase("notSentTooLong", "It is too long for the form. Shorten it to 50,000 characters, or send it by e-mail. If it is not below, go back one page to find it.",
		"Jest za długie na formularz. Skróć je do 50 000 znaków albo wyślij e-mailem. Jeśli nie ma go poniżej, znajdziesz je po cofnięciu się o stronę."),
	phrase("notSentUnreadable", "It did not come from the form on this site. Use the form below, or send it by e-mail.",
		"Nie pochodzi z formularza na tej stronie. Skorzystaj z formularza poniżej albo wyślij je e-mailem."),
	phrase("notSentGoBack", "The form is out of order. Go back one page to find your text, and send it by e-mail.",
		"Formularz nie działa. Cofnij się o stronę, aby odzyskać swój tekst, i wyślij go e-mailem."),

	phrase("footerLinks", "Site", "Strona").starting("Footer"),
	phrase("forAgents", "For agents", "Dla agentów"),
	phrase("companyDetails", "Company details", "Dane firmy"),
	phrase("registeredOffice", "Registered office", "Siedziba"),
	phrase("registryCourt", "Registry court", "Sąd rejestrowy"),
	phrase("krs", "KRS", "KRS"),
	phrase("nip", "NIP", "NIP"),
	phrase("vat", "EU VAT", "VAT UE"),
	phrase("regon", "REGON", "REGON"),
	phrase("shareCapital", "Share capital", "Kapitał zakładowy"),
	phrase("licence", "Content licence", "Licencja treści"),

	phrase("notFoundTitle", "Page not found", "Nie znaleziono strony").starting("Page not found"),
	phrase("notFoundText", "There is no page at this address. One of these may be what you need.",
		"Pod tym adresem nie ma strony. Być może szukasz jednej z poniższych."),

	phrase("tooManyTitle", "Too many requests", "Zbyt wiele zapytań").starting("Past the request limit"),
	phrase("tooManyText", "Your network has asked this site for many pages in a short time. Please wait: it takes an hour at most.",
		"Z Twojej sieci przyszło w krótkim czasie wiele zapytań o tę stronę. Prosimy zaczekać: potrwa to najwyżej godzinę."),
}

// Wording is the site's fixed wording by key, with the changes that staff made.
type Wording map[string]Text

func readWording(it Item) Wording {
	wording := make(Wording, len(wordingFields))
	for _, field := range wordingFields {
		wording[field.Key] = it.text(field.Key)
	}
	return wording
}
