package model_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	nip, vat, regon, krs = "identifiers.taxID", "identifiers.vatID", "identifiers.regon", "identifiers.krs"
	postalCode, country  = "address.postalCode", "address.addressCountry"
)

func company(path, typed string) model.Item {
	return item("company", nip, "1234563218", country, "PL", "languages", "a", "sameAs", "a", "areaServed", "a", path, typed)
}

func TestIdentifiersAreTidiedAsPeopleTypeThem(t *testing.T) {
	for _, test := range []struct{ path, typed, want string }{
		{nip, "123-456-32-18", "1234563218"},
		{nip, "PL 1234563218", "1234563218"},
		{nip, "NIP: 123\u2013456\u201132\u221218", "1234563218"},
		{nip, " nip 123\u00a0456.32\u202f18\u200b\n", "1234563218"},
		{vat, "pl 123 456 32 18", "PL1234563218"},
		{vat, "1234563218", "PL1234563218"},
		{vat, "VAT UE: PL1234563218", "PL1234563218"},
		{regon, "123456785", "123456785"},
		{regon, "REGON: 123456740", "123456740"},
		{regon, "12345678512347", "12345678512347"},
		{krs, "9999999", "0009999999"},
		{krs, "Nr KRS 0009999999", "0009999999"},
		{postalCode, "90001", "90-001"},
		{postalCode, "90 \u2013 001", "90-001"},
		{country, "pl", "PL"},
		{"languages.a", "PL", "pl"},
		{"areaServed.a", "eu", "EU"},
		{"sameAs.a", "example.com/anna", "https://example.com/anna"},
		{"email", "mailto:Hello@EXAMPLE.com", "Hello@example.com"},
	} {
		it := company(test.path, test.typed)
		if got, problems := it.Get(test.path), it.Check().At(test.path); got != test.want || len(problems) > 0 {
			t.Errorf("%s %q: want %q, got %q with %v", test.path, test.typed, test.want, got, problems)
		}
	}
}

func TestWrongIdentifiersStayAsTypedAndSayHowToFixThem(t *testing.T) {
	for _, test := range []struct{ path, typed, fix string }{
		{nip, "1234563219", "check digit"},
		{nip, "1234567890", "check digit"},
		{nip, "0000000000", "10 digits"},
		{nip, "12345x3218", "10 digits"},
		{vat, "PL5260250274", "PL1234563218"},
		{vat, "DE1234563218", "PL followed by"},
		{regon, "123456784", "check digit"},
		{regon, "12345678612342", "check digit"},
		{regon, "12345678512348", "check digit"},
		{regon, "000000000", "9 or 14 digits"},
		{krs, "12345678901", "10 digits"},
		{krs, "0000000000", "10 digits"},
		{postalCode, "9001", "90-001"},
		{country, "Polska", "code: PL"},
		{country, "UK", "code: GB"},
		{country, "XX", "two-letter"},
		{"languages.a", "polski", "code: pl"},
		{"languages.a", "xx", "two-letter"},
		{"areaServed.a", "Germany", "code: DE"},
		{"sameAs.a", "javascript:alert(1)", "https://"},
		{"sameAs.a", "javascript://example.com/%0Aalert(1)", "https://"},
		{"email", "hello@", "hello@example.com"},
	} {
		it := company(test.path, test.typed)
		if problems := it.Check().At(test.path); it.Get(test.path) != test.typed || len(problems) != 1 || !strings.Contains(problems[0].Fix.Error(), test.fix) {
			t.Errorf("%s %q: want one problem that says %q, got %q with %v", test.path, test.typed, test.fix, it.Get(test.path), problems)
		}
	}
}

func TestOnlyPolishPostalCodesHaveARule(t *testing.T) {
	it := item("company", country, "DE", postalCode, "10115")
	if problems := it.Check().At(postalCode); it.Get(postalCode) != "10115" || len(problems) > 0 {
		t.Errorf("got %q with %v", it.Get(postalCode), problems)
	}
}

// Otherwise saving an untouched form would make a revision.
func TestTidyingTwiceChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typed := awkwardText().Draw(t, "typed")
		for kind := model.Line; kind <= model.ImageRef; kind++ {
			field := model.Field{Type: kind}
			if once := field.Tidy(typed); field.Tidy(once) != once {
				t.Fatalf("type %d: %q, then %q", kind, once, field.Tidy(once))
			}
		}
	})
}

func TestSlugsComeFromTitles(t *testing.T) {
	for title, want := range map[string]string{
		"Łódź: żółć":                               "/pl/lodz-zolc/",
		"Ło\u0301dz\u0301: z\u0307o\u0301łc\u0301": "/pl/lodz-zolc/",
		"  Audyt [beta] & Straße 2 ":               "/pl/audyt-beta-strasse-2/",
		strings.Repeat("abc ", 40):                 "/pl/" + strings.Repeat("abc-", 24) + "abc/",
	} {
		it := item(page, "title.pl", title)
		if got := it.PagePath(model.Polish); got != want || len(it.Check()) > 0 || strings.Contains(it.Get("title.pl"), "\u0301") {
			t.Errorf("%q: want %s from NFC text, got %s from %+q with %v", title, want, got, it.Get("title.pl"), it.Check())
		}
	}
	for fix, it := range map[string]model.Item{
		"Enter a slug":  item(page, "title.pl", "???"),
		"such as o-nas": item(page, "title.pl", "O nas", "slug.pl", "O Nas/"),
	} {
		if got := fmt.Sprint(it.Check().At("slug.pl")); !strings.Contains(got, fix) {
			t.Errorf("want %q, got %s", fix, got)
		}
	}
}

func TestLocalTimes(t *testing.T) {
	warsaw := model.Zone(model.NewItem("settings"))
	for typed, want := range map[string]string{
		"2027-07-01 09:00": "2027-07-01T07:00:00Z",
		"2027-07-01 9:00":  "2027-07-01T07:00:00Z",
		"2027-07-01T9:00":  "2027-07-01T07:00:00Z",
		"2027-01-01T09:00": "2027-01-01T08:00:00Z",
		"2027-03-28 03:00": "2027-03-28T01:00:00Z",
		"2027-10-31 02:30": "2027-10-31T00:30:00Z", // The first of the two.
		"2027-03-28 02:30": "does not exist in Europe/Warsaw",
		"2027-02-30 09:00": "Enter a date and a time",
		"tomorrow":         "Enter a date and a time",
	} {
		at, err := model.ParseLocalTime(typed, warsaw)
		got := at.UTC().Format(time.RFC3339)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: want %s, got %s", typed, want, got)
		}
	}
}

func TestFirstSunsetIsTheFirstMidnightWithFullNotice(t *testing.T) {
	midnight := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	for now, want := range map[time.Time]string{midnight: "2027-06-30", midnight.Add(time.Second): "2027-07-01"} {
		if got := model.FirstSunset(now).Format(time.DateOnly); got != want {
			t.Errorf("%v: want %s, got %s", now, want, got)
		}
	}
}
