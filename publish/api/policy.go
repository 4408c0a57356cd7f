package api

import (
	"fmt"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// The policies are Markdown. The OpenAPI text, the developers page and the agent files all
// quote them from here, so that they agree.

func phrase(lang model.Lang, english, polish string, args ...any) string {
	return fmt.Sprintf(model.Both(english, polish)[lang], args...)
}

// FairUse states the limit in force.
func (a API) FairUse(lang model.Lang) string {
	limit := a.Site.Settings.RequestsPerHour
	if a.Site.Settings.Metered {
		return phrase(lang,
			"Each client may make %d requests per hour, and this limit is enforced. Responses carry `RateLimit` and `RateLimit-Policy` headers. Past the limit the answer is 429: wait for the seconds in `Retry-After`.",
			"Limit żądań na godzinę dla jednego klienta wynosi %d i jest egzekwowany. Odpowiedzi zawierają nagłówki `RateLimit` i `RateLimit-Policy`. Po przekroczeniu limitu odpowiedzią jest 429: odczekaj tyle sekund, ile podaje `Retry-After`.", limit)
	}
	return phrase(lang,
		"Stay under %d requests per hour. Requests are not metered, so responses carry no `RateLimit` headers; that does not mean an unlimited quota. If you get a 429, wait for the seconds in `Retry-After`.",
		"Limit żądań na godzinę dla jednego klienta wynosi %d. Żądania nie są zliczane, więc odpowiedzi nie mają nagłówków `RateLimit`; nie oznacza to braku limitu. Po odpowiedzi 429 odczekaj tyle sekund, ile podaje `Retry-After`.", limit)
}

// Identification asks clients to say who they are.
func Identification(lang model.Lang) string {
	return phrase(lang,
		"No key or sign-up is needed. Send a descriptive `User-Agent` header with a contact URL, such as `ExampleAgent/1.0 (+https://example.com/contact)`.",
		"Klucz ani rejestracja nie są potrzebne. Wysyłaj opisowy nagłówek `User-Agent` z adresem kontaktowym, na przykład `ExampleAgent/1.0 (+https://example.com/contact)`.")
}

// Versioning states the policy, and every notice that has been given.
func (a API) Versioning(lang model.Lang) string {
	current := a.Current()
	sentences := []string{phrase(lang,
		"Pin the versioned path `%s`: the `/api` alias follows the current version and is only for exploring. A breaking change ships as a new version. A deprecated version is served for at least %d days, with `Deprecation`, `Sunset` and `Link` headers. The version list is at <%s>.",
		"Używaj ścieżki z wersją, `%s`: alias `/api` podąża za bieżącą wersją i służy tylko do przeglądania. Niezgodna zmiana trafia do nowej wersji. Wycofywana wersja działa jeszcze co najmniej %d dni, z nagłówkami `Deprecation`, `Sunset` i `Link`. Lista wersji: <%s>.",
		current.BasePath(), model.NoticeDays, a.BaseURL+VersionsPath)}
	for _, v := range a.Versions() {
		switch sunset := v.SunsetAt.Format(time.DateOnly); v.Status {
		case release.Supported:
			sentences = append(sentences, phrase(lang,
				"%s is also supported, at `%s`.",
				"Wersja %s także jest obsługiwana, pod adresem `%s`.",
				v.Name, v.BasePath()))
		case release.Deprecated:
			sentences = append(sentences, phrase(lang,
				"%s is deprecated and will be withdrawn on %s: move to %s.",
				"Wersja %s jest wycofywana i zostanie wyłączona %s: przejdź na %s.",
				v.Name, sunset, current.Name))
		case release.Withdrawn:
			sentences = append(sentences, phrase(lang,
				"%s was withdrawn on %s.",
				"Wersja %s została wyłączona %s.",
				v.Name, sunset))
		}
	}
	return strings.Join(sentences, " ")
}
