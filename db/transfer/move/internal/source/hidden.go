package source

import "github.com/imprint-cms/imprint/db/model"

// Draft is a reason for Entry.Hidden.
func Draft() model.Message { return model.Say("It was a draft.") }

// Private is a reason for Entry.Hidden.
func Private() model.Message { return model.Say("It was private.") }

// Protected is a reason for Entry.Hidden.
func Protected() model.Message { return model.Say("It had a password.") }

// Future is a reason for Entry.Hidden.
func Future() model.Message { return model.Say("Its date is still to come.") }

// Unpublished is a reason for Entry.Hidden.
func Unpublished() model.Message { return model.Say("The old site made no page of it.") }
