package bilingual

import (
	"cmp"
	"encoding/xml"
	"io"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	stateTranslate   = "needs-translation"
	stateReview      = "needs-review-translation"
	stateTranslated  = "translated"
	xliffVersion     = "1.2"
	xliffNamespace   = "urn:oasis:names:tc:xliff:document:1.2"
	xliffFingerprint = "extradata"
)

type xliffDocument struct {
	XMLName xml.Name `xml:"urn:oasis:names:tc:xliff:document:1.2 xliff"`
	Version string   `xml:"version,attr"`
	File    struct {
		Original string     `xml:"original,attr"`
		Datatype string     `xml:"datatype,attr"`
		Source   model.Lang `xml:"source-language,attr"`
		Target   model.Lang `xml:"target-language,attr"`
		Body     struct {
			Units []xliffUnit `xml:"trans-unit"`
		} `xml:"body"`
	} `xml:"file"`
}

type xliffUnit struct {
	ID          string `xml:"id,attr"`
	Name        string `xml:"resname,attr"`
	Fingerprint string `xml:"extradata,attr"`
	Space       string `xml:"http://www.w3.org/XML/1998/namespace space,attr"`
	Source      string `xml:"source"`
	Target      struct {
		State string `xml:"state,attr"`
		Text  string `xml:",chardata"`
	} `xml:"target"`
	Note string `xml:"note"`
}

// WriteXLIFF writes the units that have a text to translate into target.
func WriteXLIFF(w io.Writer, units []Unit, target model.Lang) error {
	document := xliffDocument{Version: xliffVersion}
	file := &document.File
	file.Original = "imprint"
	file.Datatype = "plaintext"
	file.Source = target.Other()
	file.Target = target
	states := map[model.Translation]string{model.Current: stateTranslated, model.Stale: stateReview}
	for _, unit := range units {
		if unit.Text[file.Source] == "" {
			continue
		}
		written := xliffUnit{
			ID: unit.Key, Name: unit.Key, Fingerprint: fingerprintOf(unit.Text).String(),
			Space: "preserve", Source: unit.Text[file.Source], Note: unit.Context,
		}
		written.Target.State = cmp.Or(states[unit.Status[target]], stateTranslate)
		written.Target.Text = unit.Text[target]
		file.Body.Units = append(file.Body.Units, written)
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
