package stafftest

import (
	"archive/zip"
	"bytes"
	"testing"
)

func TestMovingIn(t *testing.T) {
	t.Parallel()
	journey(t, "from the upload to the undo", moveIn)
}

func moveIn(s *staff) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range map[string]string{
		"hugo.toml":              `baseURL = "https://old.example/"`,
		"content/flaws/gate.md":  "---\ntitle: Open gate\ndate: 2024-03-05\n---\nSee [the vendor's note](/gone/).",
		"content/flaws/later.md": "---\ntitle: Not yet\ndate: 2024-04-05\ndraft: true\n---\nEmbargoed.",
	} {
		file, err := archive.Create(name)
		must(s.t, err)
		_, err = file.Write([]byte(text))
		must(s.t, err)
	}
	must(s.t, archive.Close())

	s.open("/move")
	s.upload("#old-site", "old.zip", packed.Bytes())
	s.follow("Upload and choose sections")
	s.inspect()
	s.choose(`as "flaws"`, "advisory")
	s.follow("Show what would change")
	s.see("New: Advisories (2)")
	s.inspect()
	s.follow("Import into the drafts")
	s.see("“Not yet” is hidden")
	s.inspect()
	s.followIn(".to-dos", "Open gate")
	s.see("The link /gone/ leads to nothing")
	s.open("/move?topic=link")
	s.follow("Tick off")
	s.see("Nothing is on this list")
	s.follow("Undo the last move")
	s.follow("Undo the import")
	s.see("The import is undone")
}
