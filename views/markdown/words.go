package markdown

import "cmp"

// Words are the labels that rendering adds, in the page's language. An empty one is shown in English.
type Words struct {
	Footnotes, BackToText                  string
	Note, Tip, Important, Warning, Caution string
	Done, NotDone                          string
	FullSize                               string
}

func (w Words) orEnglish() Words {
	return Words{
		Footnotes:  cmp.Or(w.Footnotes, "Footnotes"),
		BackToText: cmp.Or(w.BackToText, "Back to text"),
		Note:       cmp.Or(w.Note, "Note"),
		Tip:        cmp.Or(w.Tip, "Tip"),
		Important:  cmp.Or(w.Important, "Important"),
		Warning:    cmp.Or(w.Warning, "Warning"),
		Caution:    cmp.Or(w.Caution, "Caution"),
		Done:       cmp.Or(w.Done, "Done"),
		NotDone:    cmp.Or(w.NotDone, "Not done"),
		FullSize:   cmp.Or(w.FullSize, "Open at full size"),
	}
}
