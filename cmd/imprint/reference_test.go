package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

const referenceIntroduction = "# Commands\n\n" +
	"Every command exits 0 on success, 1 on a refusal or a failure, and 2 on wrong usage. A flag can also be set by its variable. " +
	"Only `serve`, `import`, `restore` and `user add` create a database. " +
	"S3 keys come from `AWS_ACCESS_KEY_ID`, `AWS_SECRET_ACCESS_KEY` and `AWS_SESSION_TOKEN`.\n\n" +
	"<!-- Made from the real flags by: UPDATE=1 go test ./cmd/imprint -run Reference -->\n"

func TestTheReferenceEqualsTheRealFlags(t *testing.T) {
	cell := strings.NewReplacer("|", `\|`).Replace
	var want strings.Builder
	want.WriteString(referenceIntroduction)
	for _, command := range newParser().Model.Leaves(true) {
		detail, example, _ := strings.Cut(command.Detail, "Example:\n")
		fmt.Fprintf(&want, "\n## %s\n\n%s\n\n```sh%s\n```\n", command.Path(), strings.TrimSpace(command.Help+" "+detail), strings.ReplaceAll(example, "\n  ", "\n"))
		if len(command.Positional)+len(command.Flags) > 0 {
			want.WriteString("\n| Argument or flag | Variable | Meaning |\n|---|---|---|\n")
		}
		for _, argument := range command.Positional {
			fmt.Fprintf(&want, "| `%s` | | %s |\n", argument.Summary(), cell(argument.Help))
		}
		for _, flag := range command.Flags {
			variable := ""
			if len(flag.Envs) > 0 {
				variable = "`" + flag.Envs[0] + "` "
			}
			fmt.Fprintf(&want, "| `%s` | %s| %s |\n", cell(flag.String()), variable, cell(flag.Help))
		}
	}
	const path = "../../docs/commands.md"
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != want.String() {
		t.Error("docs/commands.md is out of date: run UPDATE=1 go test ./cmd/imprint -run Reference")
	}
}

func TestEveryCommandsHelpHasAnExampleThatParses(t *testing.T) {
	err := kong.Visit(newParser().Model, func(visited kong.Visitable, next kong.Next) error {
		command, isNode := visited.(*kong.Node)
		if !isNode || command.Type != kong.CommandNode {
			return next(nil)
		}
		var help strings.Builder
		if code := run(&process{stdout: &help, stderr: &help}, append(strings.Fields(command.Path()), "--help")); code != 0 || !strings.Contains(help.String(), "imprint "+command.Path()) {
			t.Errorf("%s --help exits %d with:\n%s", command.Path(), code, &help)
		}
		_, examples, found := strings.Cut(command.Detail, "Example:\n\n")
		if !found {
			t.Errorf("%s has no example", command.Path())
		}
		for line := range strings.Lines(examples) {
			line, _, _ = strings.Cut(line, "<")
			if before, quoted, has := strings.Cut(line, `"`); has {
				line = before + strings.ReplaceAll(quoted, " ", "_")
			}
			if _, err := newParser().Parse(strings.Fields(line)[1:]); err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
		return next(nil)
	})
	if err != nil {
		t.Fatal(err)
	}
}
