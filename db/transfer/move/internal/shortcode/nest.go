package shortcode

import "sync"

// Tag is an opening or a closing tag in a text.
type Tag struct {
	Start, End      int
	Name, Arguments string
	Closes          bool
	// Alone marks one that says that nothing closes it.
	Alone bool
	// closer is how many tags later it is closed, or zero.
	closer int
}

// Expander replaces the tags of a text.
type Expander struct {
	Text string
	// New starts the output of the text, or of a part of it.
	New   func() Writer
	Write func(Writer, Call)
}

const deepest = 32

// Expand pairs the tags up, and returns the text with each call written out.
func (e Expander) Expand(tags []Tag) string {
	open := map[string][]int{}
	for i, tag := range tags {
		waiting := open[tag.Name]
		switch {
		case tag.Closes && len(waiting) > 0:
			opener := waiting[len(waiting)-1]
			tags[opener].closer = i - opener
			open[tag.Name] = waiting[:len(waiting)-1]
		case !tag.Closes && !tag.Alone:
			open[tag.Name] = append(waiting, i)
		}
	}
	return e.part(0, len(e.Text), tags, 0)
}

func (e Expander) part(at, end int, tags []Tag, depth int) string {
	w := e.New()
	for i := 0; i < len(tags); i++ {
		tag := tags[i]
		w.WriteString(e.Text[at:tag.Start])
		at = tag.End
		if tag.Closes {
			continue
		}
		call := Call{Name: tag.Name, Typed: e.Text[tag.Start:tag.End], Inner: func() string { return "" }}
		call.ReadArguments(tag.Arguments, nil)
		last := i
		if tag.closer > 0 && i+tag.closer < len(tags) && depth < deepest {
			last = i + tag.closer
			inside := tags[i+1 : last]
			call.Paired, call.Raw = true, e.Text[tag.End:tags[last].Start]
			call.Inner = sync.OnceValue(func() string {
				return e.part(tag.End, tag.End+len(call.Raw), inside, depth+1)
			})
		}
		e.Write(w, call)
		i, at = last, tags[last].End
	}
	w.WriteString(e.Text[at:end])
	return w.String()
}
