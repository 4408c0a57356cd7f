// Command build-editor bundles the visual editor, in the folder that it is run in. It is what
// `go generate ./views/admin/editor` runs, and does nothing when the bundle is current.
//
// Without Node it says so and succeeds, unless IMPRINT_REQUIRE_EDITOR is set.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
)

// Each stamp holds a hash of what its folder was made from.
const (
	bundleStamp    = "dist/.stamp"
	librariesStamp = "node_modules/.stamp"
)

func main() {
	if err := generate(); err != nil {
		fmt.Fprintln(os.Stderr, "build-editor:", err)
		os.Exit(1)
	}
}

func generate() error {
	sources, err := hashOf(isSource)
	if err != nil || stamped(bundleStamp, sources) {
		return err
	}
	// A bundle from other sources may not fit this binary's pages.
	if err := removeBundle(); err != nil {
		return err
	}
	if missing := errors.Join(lookFor("node"), lookFor("npm")); missing != nil {
		if os.Getenv("IMPRINT_REQUIRE_EDITOR") != "" {
			return fmt.Errorf("the visual editor needs Node.js 20 or later: %w", missing)
		}
		fmt.Println("Node.js or npm is not installed, so the visual editor is left out and bodies are edited as Markdown.")
		fmt.Println("To get it, install Node.js 20 or later and run this again.")
		return nil
	}
	if err := installLibraries(); err != nil {
		return err
	}
	if err := bundle(); err != nil {
		return errors.Join(err, removeBundle())
	}
	return os.WriteFile(bundleStamp, []byte(sources), 0o644)
}

func bundle() error {
	if err := run("npm", "run", "--silent", "bundle"); err != nil {
		return fmt.Errorf("bundling failed: %w", err)
	}
	return writeLicences()
}

func installLibraries() error {
	lock, err := hashOf(func(name string) bool { return name == "package-lock.json" })
	if err != nil || stamped(librariesStamp, lock) {
		return err
	}
	install := []string{"ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"}
	if err := run("npm", install...); err != nil {
		return fmt.Errorf("npm could not fetch the editor's libraries. Check the connection, or build without this step to edit bodies as Markdown: %w", err)
	}
	return os.WriteFile(librariesStamp, []byte(lock), 0o644)
}

func isSource(name string) bool {
	return slices.Contains([]string{".js", ".css", ".json"}, path.Ext(name))
}

func hashOf(wanted func(name string) bool) (string, error) {
	sum := sha256.New()
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"dist", "node_modules", "testdata"}, name):
			return fs.SkipDir
		case entry.IsDir() || !wanted(name):
			return nil
		}
		content, err := os.ReadFile(name)
		_, _ = fmt.Fprintf(sum, "%s %d\n%s", name, len(content), content) // A hash takes everything.
		return err
	})
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}

// stamped also wants the stamp's folder to hold more than hidden files.
func stamped(stamp, hash string) bool {
	recorded, err := os.ReadFile(stamp)
	return err == nil && string(recorded) == hash && len(filesIn(filepath.Dir(stamp))) > 0
}

func filesIn(folder string) []string {
	files, _ := filepath.Glob(filepath.Join(folder, "[a-z]*")) // The pattern is well formed.
	return files
}

func removeBundle() error {
	var err error
	for _, name := range append(filesIn("dist"), bundleStamp) {
		err = errors.Join(err, os.RemoveAll(name))
	}
	return err
}

func lookFor(program string) error {
	_, err := exec.LookPath(program)
	return err
}

func run(program string, arguments ...string) error {
	command := exec.Command(program, arguments...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}
