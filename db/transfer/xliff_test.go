package transfer_test

import (
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/transfer"
)

func xliff(units string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-GB" target-language="pl-PL"><body>
` + units + `</body></file></xliff>`
}

func TestXLIFFAsTranslationToolsReturnIt(t *testing.T) {
	returned := xliff(`<group><trans-unit id="1" resname="page.home.body">
		<source>Reworded by the tool</source>
		<target><mrk mtype="seg">Zażółć &amp; <g id="1">gęślą</g></mrk><x id="2" ctype="lb"/><![CDATA[<jaźń>]]></target>
		<alt-trans><target>A suggestion</target></alt-trans>
	</trans-unit></group>
	<trans-unit id="wording.formSend"><source>Send</source><target state="new">Send</target></trans-unit>`)
	for name, saved := range savedForms(t, returned) {
		t.Run(name, func(t *testing.T) {
			wantEqual(t, summarise(newSite(t).plan(saved, transfer.XLIFF).Changes), "page.home.body pl: Zażółć & gęślą\n<jaźń>")
		})
	}
}

func TestXLIFFThatCannotBeReadSafelyIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"key,pl":                        "not an XLIFF 1.2 file",
		`<xliff version="2.0"></xliff>`: "not an XLIFF 1.2 file",
		strings.Replace(xliff(""), "pl-PL", "de", 1):                            `Line 3: This file translates from "en-GB" to "de"`,
		xliff(`<trans-unit id="a"><target>a & b</target></trans-unit>`):         "Line 4: The file is not well-formed",
		xliff(`<trans-unit id="a"><target>a <x id="1"/></target></trans-unit>`): "Line 4: This text holds a <x> tag",
		strings.TrimSuffix(xliff(""), "</xliff>"):                               "not well-formed",
		xliff(strings.Repeat("<group>", 100)):                                   "nested too deeply",
	} {
		_, err := transfer.PlanTranslations([]byte(content), transfer.XLIFF, nil, nil)
		wantRefusal(t, err, want)
	}
}
