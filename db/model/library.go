package model

import (
	"slices"
	"strings"
)

// Every kind in the library has these.
var (
	formerNamesField = Field{Key: "formerNames", Label: "Earlier names", Managed: true}
	mediaTypeField   = Field{Key: "type", Label: "File type", Managed: true}
)

// FormerNames still lead to an item of the library, unless another has taken them.
func (it Item) FormerNames() []string { return strings.Fields(it.Values[formerNamesField.Key]) }

// SetFormerNames gives an item of the library the names that still lead to it.
func (it Item) SetFormerNames(names []string) {
	names = slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool { return name == it.Handle() })
	it.Values[formerNamesField.Key] = strings.Join(slices.Compact(names), " ")
}

// LibraryPaths lists the addresses by which a body can refer to an item of the library, its own first.
func (it Item) LibraryPaths() []string {
	if !it.Kind().InLibrary() {
		return nil
	}
	paths := append([]string{it.Handle()}, it.FormerNames()...)
	for i, name := range paths {
		paths[i] = it.Kind().Collection().Prefix + name
	}
	return paths
}

// CheckHandle says how to fix a name that an item of the kind cannot have.
func (k Kind) CheckHandle(handle string) Message {
	_, fix := k.Field(k.Collection().HandleKey).parse(handle)
	return fix
}
