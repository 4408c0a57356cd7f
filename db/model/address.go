package model

import "strings"

func addressFields(section string, required bool) []Field {
	return []Field{
		{Key: "address.streetAddress", Label: "Street and building", Required: required, Section: section},
		{Key: "address.postalCode", Label: "Postal code", Required: required},
		{Key: "address.addressLocality", Label: "City", Required: required},
		{
			Key: "address.addressCountry", Label: "Country code", Type: Country, Required: required,
			Help: "Two letters, such as PL.",
		},
	}
}

// PostalAddress is a place that letters reach.
type PostalAddress struct{ Street, PostalCode, City, Country string }

func (a PostalAddress) String() string {
	return a.Street + ", " + a.PostalCode + " " + a.City + ", " + a.Country
}

func readAddress(it Item) PostalAddress {
	return PostalAddress{
		Street: it.Get("address.streetAddress"), PostalCode: it.Get("address.postalCode"),
		City: it.Get("address.addressLocality"), Country: it.Get("address.addressCountry"),
	}
}

// postalCode returns the item's postal code in its published form. Only Polish ones have a rule.
func postalCode(it Item) (code string, valid bool) {
	address := readAddress(it)
	if address.Country != "PL" || address.PostalCode == "" {
		return address.PostalCode, true
	}
	code = strings.TrimPrefix(bare(address.PostalCode), "PL")
	if len(code) != 5 || !digits(code) {
		return address.PostalCode, false
	}
	return code[:2] + "-" + code[2:], true
}

func tidyPostalCode(it Item) {
	if code, _ := postalCode(it); code != "" {
		it.Values["address.postalCode"] = code
	}
}

func checkPostalCode(it Item) Problems {
	if _, valid := postalCode(it); !valid {
		return Problems{
			it.Problem("address.postalCode", Say("Enter a Polish postal code as five digits, such as 90-001.")),
		}
	}
	return nil
}
