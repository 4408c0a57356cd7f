package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var libraryPattern = regexp.MustCompile(`^.*node_modules/(@[^/]+/)?[^/]+`)

// writeLicences gathers the licence of each library that esbuild says it has put into the bundle.
func writeLicences() error {
	var bundled struct{ Inputs map[string]any }
	if err := readJSON("node_modules/.bundle.json", &bundled); err != nil {
		return err
	}
	folders := map[string]bool{}
	for input := range bundled.Inputs {
		if folder := libraryPattern.FindString(input); folder != "" {
			folders[folder] = true
		}
	}
	notices := []string{"Imprint's visual editor contains these libraries.\n"}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		notice, err := noticeOf(folder)
		if err != nil {
			return err
		}
		notices = append(notices, notice)
	}
	rule := "\n" + strings.Repeat("-", 80) + "\n\n"
	return os.WriteFile("dist/editor-licences.txt", []byte(strings.Join(notices, rule)), 0o644)
}

func noticeOf(folder string) (string, error) {
	var library struct{ Name, Version string }
	if err := readJSON(filepath.Join(folder, "package.json"), &library); err != nil {
		return "", err
	}
	files, _ := filepath.Glob(filepath.Join(folder, "[Ll][Ii][Cc][Ee][Nn]*")) // The pattern is well formed.
	if len(files) == 0 {
		return "", fmt.Errorf("%s has no licence file", library.Name)
	}
	licence, err := os.ReadFile(files[0])
	return fmt.Sprintf("%s %s\n\n%s\n", library.Name, library.Version, strings.TrimSpace(string(licence))), err
}

func readJSON(name string, into any) error {
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, into)
}
