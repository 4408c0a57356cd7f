package model

// Author is who did something. Via names the token that they did it through, if any.
type Author struct{ Name, Via string }

// ShareReader stands in the audit log for whoever has a share's link. Via is then whom the share was made for.
const ShareReader = "shared link"

// Label names them to staff.
func (a Author) Label() Message {
	switch {
	case a.Via == "":
		return AuthorName(a.Name)
	case a.Name == ShareReader:
		return Say("the reader of the link for %s", a.Via)
	}
	return Say("%s through “%s”", a.Name, a.Via)
}

// AuthorName names whoever did something, translating the one that is not a person.
func AuthorName(name string) Message {
	if name == CommandLine().Name {
		return Say("command line")
	}
	return Verbatim(name)
}
