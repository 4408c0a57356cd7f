package locale

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

// use is one place where a message is said.
type use struct {
	format, where string
	// args is how many arguments it is given there.
	args int
}

// usesInSource finds every call of model.Say and of the back-office's t in the module.
func usesInSource(t *testing.T) []use {
	t.Helper()
	const root = "../../.."
	var uses []use
	files := token.NewFileSet()
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata" || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			args := messageArguments(file.Name.Name, node)
			if len(args) == 0 {
				continue
			}
			where := strings.TrimPrefix(filepath.ToSlash(files.Position(node.Pos()).String()), root+"/")
			if format, isLiteral := literal(args[0]); isLiteral {
				uses = append(uses, use{format, where, len(args) - 1})
			} else {
				t.Errorf("%s: the format is not a literal, so it cannot be translated", where)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return uses
}

// messageArguments returns the format and its arguments, if node says a message.
func messageArguments(pkg string, node ast.Node) []ast.Expr {
	call, isCall := node.(*ast.CallExpr)
	if !isCall {
		return nil
	}
	switch function := call.Fun.(type) {
	case *ast.SelectorExpr:
		if owner, ok := function.X.(*ast.Ident); ok && owner.Name == "model" && function.Sel.Name == "Say" {
			return call.Args
		}
	case *ast.Ident:
		if pkg == "model" && function.Name == "Say" {
			return call.Args
		} else if pkg == "admin" && function.Name == "t" {
			return call.Args[1:]
		}
	}
	return nil
}

// literal reads a string literal, or a sum of them.
func literal(expr ast.Expr) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(expr.X)
		right, rightOK := literal(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

// usesInDescriptions lists the words with which kinds and their fields are described.
func usesInDescriptions() []use {
	var uses []use
	var walk func(where string, fields []model.Field)
	walk = func(where string, fields []model.Field) {
		for _, field := range fields {
			texts := []string{field.Section, field.Help, field.AddLabel}
			// The site's wording is labelled by its own defaults, unless it has a label.
			if where != string(model.KindWording) || field.Label != field.Default[model.English] {
				texts = append(texts, field.Label)
			}
			for _, option := range field.Options {
				texts = append(texts, option.Label)
			}
			for _, text := range texts {
				if text != "" {
					uses = append(uses, use{format: text, where: model.Path(where, field.Key)})
				}
			}
			walk(model.Path(where, field.Key), field.Entry)
		}
	}
	for _, kind := range model.Kinds() {
		uses = append(uses, use{format: kind.Label().Format, where: string(kind)})
		walk(string(kind), kind.Fields())
		many := kind.Collection()
		for _, text := range []string{many.Label, many.Lead, many.Prompt, many.Add, many.Empty} {
			if text != "" {
				uses = append(uses, use{format: text, where: string(kind)})
			}
		}
	}
	for _, block := range model.Blocks() {
		uses = append(uses, use{format: block.Label, where: block.Name}, use{format: block.Help, where: block.Name})
		walk(block.Name, block.Fields())
	}
	for _, id := range model.FixedIDs() {
		walk(string(id), model.NewItem(id).Fields())
	}
	return uses
}
