package api

import (
	"net/http"

	"github.com/imprint-cms/imprint/db/model"
)

type errorEnvelope struct {
	Error errorDetail `json:"error" en:"What went wrong" pl:"Co poszło nie tak"`
}

type errorDetail struct {
	Code          string `json:"code" en:"Stable code for programs" pl:"Stały kod dla programów"`
	Message       string `json:"message" en:"Explanation for people" pl:"Wyjaśnienie dla ludzi"`
	Hint          string `json:"hint,omitempty" en:"A next step that an agent can take by itself" pl:"Następny krok, który agent może wykonać sam"`
	Documentation string `json:"documentation,omitempty" format:"uri" en:"Where the error is documented" pl:"Gdzie opisano ten błąd"`
}

// Failure is one of the ways in which a request can fail.
type Failure struct {
	Status        int
	Code          string
	Meaning, Hint model.Text
}

// Failures lists them all.
func Failures() []Failure {
	return []Failure{{
		http.StatusNotFound, "resource_not_found",
		model.Both("The requested resource does not exist.", "Żądany zasób nie istnieje."),
		model.Both("Follow the hint to a listing of what does.", "Pole hint wskazuje listę istniejących zasobów."),
	}, {
		http.StatusMethodNotAllowed, "method_not_allowed",
		model.Both("This site is read-only.", "Ta strona jest tylko do odczytu."),
		model.Both("Use GET. Enquiries are sent by a person, not through the API.",
			"Użyj metody GET. Zapytania wysyła człowiek, a nie API."),
	}, {
		http.StatusTooManyRequests, "rate_limited",
		model.Both("Too many requests.", "Zbyt wiele żądań."),
		model.Both("Wait for the number of seconds in the Retry-After header, then try again.",
			"Odczekaj tyle sekund, ile podaje nagłówek Retry-After, i spróbuj ponownie."),
	}, {
		http.StatusInternalServerError, "internal_error",
		model.Both("The edge could not produce the document.", "Serwer nie mógł przygotować dokumentu."),
		model.Both("Try again in a minute.", "Spróbuj ponownie za minutę."),
	}}
}

// ErrorBody is a failure's envelope. A hint that is not empty replaces the failure's own.
func (a API) ErrorBody(failure Failure, hint string) string {
	if hint == "" {
		hint = failure.Hint[model.English]
	}
	return string(Encode(errorEnvelope{errorDetail{
		Code: failure.Code, Message: failure.Meaning[model.English], Hint: hint,
		Documentation: a.DocumentationURL() + "#" + failure.Code,
	}}))
}
