package model

import "time"

// How much may wait for one user. Nothing is ever dropped to make room.
const (
	MaxKeptTexts = 200
	MaxKeptBytes = 32 << 20
)

// KeptText is what someone typed into an item's form and could not save. It waits for their decision.
type KeptText struct {
	// Version goes up whenever its form replaces it.
	ID, Version int64
	UserID      int64
	Item        ItemID
	// FormID names the open form that it came from, and Fields is what that form posted.
	FormID, Fields string
	KeptAt         time.Time
	// SetAside is set once its author has said that it can wait.
	SetAside bool
}
