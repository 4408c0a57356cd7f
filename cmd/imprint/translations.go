package main

type translationsCommand struct {
	Export translationsExportCommand `cmd:"" help:"Write the site's texts for a translator."`
	Import translationsImportCommand `cmd:"" help:"Read a translator's file into the drafts."`
}

func (translationsCommand) Help() string {
	return example("", "imprint translations export texts.xlsx")
}
