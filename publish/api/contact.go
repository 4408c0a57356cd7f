package api

type contactChannels struct {
	Email        string          `json:"email" format:"email" en:"Primary contact address" pl:"Główny adres kontaktowy"`
	Address      *postalAddress  `json:"address,omitempty" en:"Postal address" pl:"Adres pocztowy"`
	Languages    []string        `json:"languages" en:"Languages that enquiries are handled in" pl:"Języki obsługi zapytań"`
	ResponseDays *int            `json:"responseTimeBusinessDays,omitempty" en:"Typical business days to a first human reply" pl:"Typowa liczba dni roboczych do pierwszej odpowiedzi"`
	Channels     []channel       `json:"channels" en:"Available channels" pl:"Dostępne kanały"`
	Checklist    prose[[]string] `json:"enquiryChecklist,omitzero" en:"What an enquiry needs for an accurate quote" pl:"Co podać w zapytaniu, aby dostać dokładną wycenę"`
}

type channel struct {
	Type  string        `json:"type" enum:"channel" en:"Kind of channel" pl:"Rodzaj kanału"`
	Value string        `json:"value" en:"Its address or URL" pl:"Jego adres lub URL"`
	Use   prose[string] `json:"use" en:"What it is right for" pl:"Do czego się nadaje"`
}

func (v Version) contact() contactChannels {
	c := v.Site.Contact
	document := contactChannels{
		Email: c.Email, Address: (*postalAddress)(c.Address), Languages: orEmpty(c.Languages),
		ResponseDays: c.ResponseDays,
		Channels:     []channel{}, Checklist: proseOf(v, localisedList(c.Checklist)),
	}
	for _, each := range c.Channels {
		document.Channels = append(document.Channels, channel{
			Type: each.Type, Value: each.Address(v.BaseURL), Use: proseOf(v, each.Use),
		})
	}
	return document
}
