package model

import "slices"

// Role is what a member of staff may do. Each includes the ones before it.
type Role string

// The roles.
const (
	Editor    Role = "editor"
	Publisher Role = "publisher"
	Admin     Role = "admin"
)

// Roles lists the roles, least first.
func Roles() []Role { return []Role{Editor, Publisher, Admin} }

// Includes reports whether r may do all that other may.
func (r Role) Includes(other Role) bool {
	return slices.Contains(Roles(), other) && slices.Index(Roles(), r) >= slices.Index(Roles(), other)
}

// Label names the role.
func (r Role) Label() Message {
	switch r {
	case Admin:
		return Say("Admin")
	case Publisher:
		return Say("Publisher")
	default:
		return Say("Editor")
	}
}

// Actor is who does something: a signed-in user, the command line or the clock.
type Actor struct {
	// UserID is zero when no user is behind the action.
	UserID int64
	// Name is a user's e-mail address: unlike their name, they cannot change it to someone else's.
	Name string
	Role Role
	// Address is where the request came from, for the audit log.
	Address string
	// Via names the token that the user acts through, if any.
	Via string `json:",omitempty"`
}

// CommandLine acts for whoever can open the data folder, and so may do anything.
func CommandLine() Actor { return Actor{Name: "command line", Role: Admin} }

// Clock acts when a sunset or a renewal falls due. It changes no item.
func Clock() Actor { return Actor{Name: "Imprint", Role: Publisher} }

// Forbidden is the refusal of something that the actor's role does not allow.
type Forbidden struct{ Message }

// Unwrap lets the refusal be shown like any other Message.
func (f Forbidden) Unwrap() error { return f.Message }

// MayChange refuses an actor who may not change items of a kind.
func (a Actor) MayChange(kind Kind) error {
	if !a.Role.Includes(kind.Role()) {
		return Forbidden{Say("Only an admin can change “%v”. Ask one to do it.", kind.Label())}
	}
	return nil
}

// MayPublish refuses an actor who may not change the live site.
func (a Actor) MayPublish() error {
	if !a.Role.Includes(Publisher) {
		return Forbidden{Say("Only a publisher or an admin can change the live site. Ask one to do it.")}
	}
	return nil
}
