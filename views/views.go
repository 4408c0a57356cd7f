// Package views holds the templates of the public site and of the back-office, in its sub-packages.
package views

//go:generate go tool templ generate
