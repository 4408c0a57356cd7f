// Package front reads front matter and configuration, and fills in what every generator's entries share.
package front

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// Data has its keys in lower case.
// A value is a Data, a []any or a string, so that a version 1.10 stays as it was typed.
type Data map[string]any

// At finds a value by a path such as "cover.image", or returns nil.
func (d Data) At(keys string) any {
	var value any = d
	for key := range strings.SplitSeq(strings.ToLower(keys), ".") {
		inner, _ := value.(Data)
		value = inner[key]
	}
	return value
}

// Text is the first of some keys that holds a text.
func (d Data) Text(keys ...string) string {
	for _, key := range keys {
		if text, _ := d.At(key).(string); strings.TrimSpace(text) != "" {
			return strings.TrimSpace(text)
		}
	}
	return ""
}

// Is and IsNot are both false for a key that says neither.
func (d Data) Is(key string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(d.Text(key)))
}

// IsNot reports whether a key is switched off.
func (d Data) IsNot(key string) bool {
	return slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(d.Text(key)))
}

// Number is zero for a key that holds none.
func (d Data) Number(keys ...string) int {
	number, _ := strconv.ParseFloat(d.Text(keys...), 32)
	return int(max(-1e9, min(number, 1e9)))
}

// In is the table under a key, or nil.
func (d Data) In(key string) Data {
	inner, _ := d.At(key).(Data)
	return inner
}

// List takes a single value as a list of one.
func (d Data) List(key string) []any {
	switch value := d.At(key).(type) {
	case nil:
		return nil
	case []any:
		return value
	default:
		return []any{value}
	}
}

// Texts lists the texts under some keys.
func (d Data) Texts(keys ...string) []string {
	var texts []string
	for _, key := range keys {
		for _, value := range d.List(key) {
			if text, _ := value.(string); strings.TrimSpace(text) != "" {
				texts = append(texts, strings.TrimSpace(text))
			}
		}
	}
	return texts
}

// Tables lists the tables under a key.
func (d Data) Tables(key string) []Data {
	var tables []Data
	for _, value := range d.List(key) {
		if table, isTable := value.(Data); isTable {
			tables = append(tables, table)
		}
	}
	return tables
}

// Keys lists them in order.
func (d Data) Keys() []string { return slices.Sorted(maps.Keys(d)) }

// Over returns the data with whatever it lacks taken from below.
func (d Data) Over(below Data) Data {
	merged := Data{}
	maps.Copy(merged, below)
	for key, value := range d {
		mine, isTable := value.(Data)
		if theirs, bothAre := below[key].(Data); isTable && bothAre {
			value = mine.Over(theirs)
		}
		merged[key] = value
	}
	return merged
}

// IsData reports whether ReadFile can read a file.
func IsData(name string) bool {
	return slices.Contains([]string{".yml", ".yaml", ".toml", ".json"}, path.Ext(name))
}

// ReadFile reads a file of YAML, TOML or JSON.
func ReadFile(tree *source.Tree, name string) (any, error) {
	text, err := tree.Text(name)
	if err != nil {
		return nil, err
	}
	return parse(path.Ext(name), text)
}

// ReadConfig is ReadFile for a file without which the site's addresses and drafts are not known.
func ReadConfig(tree *source.Tree, name string) (Data, error) {
	value, err := ReadFile(tree, name)
	if err != nil {
		return nil, model.Say("%s could not be read: %v. Correct it, and try again.", name, model.MessageOf(err))
	}
	data, _ := value.(Data)
	return data, nil
}

func parse(ending, text string) (any, error) {
	var value any
	switch ending {
	case ".toml":
		err := toml.Unmarshal([]byte(text), &value)
		if fault, found := errors.AsType[*toml.DecodeError](err); found {
			line, _ := fault.Position()
			err = fmt.Errorf("line %d: %w", line, err)
		}
		return plain(value), err
	case ".json":
		decoder := json.NewDecoder(bytes.NewReader([]byte(text)))
		decoder.UseNumber()
		err := decoder.Decode(&value)
		return plain(value), err
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		return nil, err
	}
	reader := yamlReader{budget: len(text) + 10_000}
	value = reader.read(&root, 0)
	if reader.budget < 0 {
		return nil, errors.New("its aliases repeat too much")
	}
	return value, nil
}

func plain(value any) any {
	switch value := value.(type) {
	case nil:
		return nil
	case map[string]any:
		data := Data{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			data[strings.ToLower(key)] = plain(value[key])
		}
		return data
	case []any:
		for i := range value {
			value[i] = plain(value[i])
		}
		return value
	case time.Time:
		return value.Format(time.RFC3339)
	}
	return fmt.Sprint(value)
}

// yamlReader takes a key that is given twice, as Jekyll does.
type yamlReader struct{ budget int }

func (r *yamlReader) read(node *yaml.Node, depth int) any {
	const deepest = 100
	r.budget--
	if r.budget < 0 || depth > deepest {
		r.budget = -1
		return nil
	}
	switch node.Kind {
	case yaml.DocumentNode:
		return r.read(node.Content[0], depth+1)
	case yaml.AliasNode:
		return r.read(node.Alias, depth+1)
	case yaml.SequenceNode:
		list := []any{}
		for _, child := range node.Content {
			list = append(list, r.read(child, depth+1))
		}
		return list
	case yaml.MappingNode:
		data := Data{}
		for pair := range slices.Chunk(node.Content, 2) {
			data[strings.ToLower(pair[0].Value)] = r.read(pair[1], depth+1)
		}
		for _, merged := range data.Tables("<<") {
			data = data.Over(merged)
		}
		delete(data, "<<")
		return data
	}
	if node.Tag == "!!null" || node.Kind == 0 {
		return nil
	}
	return node.Value
}
