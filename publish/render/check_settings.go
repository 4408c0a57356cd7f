package render

import (
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

func (c *checker) checkSettings() {
	id, settings := model.KindSettings.ID(), c.site.Settings
	if key := c.site.File(settings.SecurityKey); key != nil && key.Type != model.PGPKey {
		c.report(id, "securityKey", model.Say("%s is not a PGP public key. Export one with `gpg --armor --export`, and upload that.", key.Name))
	}
	for _, reference := range c.site.Snapshot.Item(id).References() {
		font := c.site.File(reference.Target)
		if font != nil && reference.Slot.Field.Only == model.WOFF2 && font.Type != model.WOFF2 {
			c.report(id, reference.Slot.Path, model.Say("%s is not a WOFF2 font. Upload the font in that format, and choose it here.", font.Name))
		}
	}
	if settings.Appearance.BoldFont != "" && settings.Appearance.BodyFont == "" {
		c.report(id, "fonts.body", model.Say("Choose the font of text too: the bold one only adds to it."))
	}
	c.checkForm()
	faint, doubts := c.ownCSS.CheckContrast(settings)
	for _, fix := range slices.Concat(c.ownCSS.Faults, faint) {
		c.report(id, "css", fix)
	}
	for _, path := range slices.Sorted(maps.Keys(c.ownCSS.Missing)) {
		c.reportFault(id, "css", c.missing(path, path, c.ownCSS.Missing[path]))
	}
	for _, doubt := range doubts {
		c.warnOfFault(id, "css", fault{fix: doubt})
	}
}

func (c *checker) checkForm() {
	id, form := model.KindSettings.ID(), c.site.Settings.Form
	if form.Inbox && len(c.site.Contact.PrivacyNotice) == 0 {
		fix := model.Say("The form collects personal data, and has no privacy notice. Write one.")
		c.warnOfFault(model.KindContact.ID(), "privacyNotice.en", fault{fix: fix, cause: id})
	}
	beside := c.input.Beside
	if beside != nil && c.input.Live.HadForm && form.KeepDays < model.ReadForm(beside.Live.Item(id)).KeepDays {
		fix := model.Say("Publishing this erases for good every enquiry that is older than %d days, answered or not.", form.KeepDays)
		c.warnOfFault(id, "enquiries.keepDays", fault{fix: fix})
	}
}

// address is one that staff have typed into a menu or the settings.
type address struct {
	of          model.Kind
	path, typed string
}

func (r *Renderer) typedAddresses() []address {
	addresses := []address{{model.KindSettings, "licence.url", r.site.Settings.LicenceURL}}
	for _, entry := range model.Links(slices.Concat(r.site.Navigation.Main, r.site.Navigation.Footer)) {
		typed := address{model.KindNavigation, entry.Path + ".url", entry.URL}
		if !slices.Contains(addresses, typed) {
			addresses = append(addresses, typed)
		}
	}
	return slices.DeleteFunc(addresses, func(a address) bool { return a.typed == "" })
}

func (c *checker) checkTypedAddresses() {
	for _, a := range c.typedAddresses() {
		if target, err := c.base.Parse(a.typed); err == nil {
			c.reportFault(a.of.ID(), a.path, c.checkTarget(target, a.typed))
		}
	}
}
