package api

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/imprint-cms/imprint/db/model"
)

// schema describes a document. It is read off the document's own type, so the two cannot drift.
// The tags that it reads are json, format, enum, since, and a description in each language.
type schema struct {
	// name is set for a struct, which OpenAPI keeps as a component.
	name, kind, format string
	enum               []string
	items              *schema
	properties         []property
}

type property struct {
	name        string
	required    bool
	description model.Text
	schema      *schema
}

func (v Version) schemaOf(t reflect.Type, tag reflect.StructTag) *schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if varying, ok := reflect.Zero(t).Interface().(interface{ shapeIn(Version) any }); ok {
		t = reflect.TypeOf(varying.shapeIn(v))
	}
	switch t.Kind() {
	case reflect.Bool:
		return &schema{kind: "boolean"}
	case reflect.Int:
		return &schema{kind: "integer"}
	case reflect.Float64:
		return &schema{kind: "number"}
	case reflect.Slice:
		return &schema{kind: "array", items: v.schemaOf(t.Elem(), tag)}
	case reflect.Map:
		s := &schema{kind: "object"}
		for _, lang := range model.Languages() {
			s.properties = append(s.properties, property{
				name: string(lang), required: t != reflect.TypeFor[alternates](),
				schema: v.schemaOf(t.Elem(), tag),
			})
		}
		return s
	case reflect.Struct:
		return v.structSchema(t)
	default:
		return &schema{kind: "string", format: tag.Get("format"), enum: v.enum(tag.Get("enum"))}
	}
}

func (v Version) structSchema(t reflect.Type) *schema {
	s := &schema{kind: "object", name: strings.ToUpper(t.Name()[:1]) + t.Name()[1:]}
	for field := range t.Fields() {
		if slices.Index(model.APIVersions(), field.Tag.Get("since")) > slices.Index(model.APIVersions(), v.Name) {
			continue
		}
		if field.Anonymous {
			s.properties = append(s.properties, v.structSchema(field.Type).properties...)
			continue
		}
		name, _, optional := strings.Cut(field.Tag.Get("json"), ",")
		s.properties = append(s.properties, property{
			name: name, required: !optional, schema: v.schemaOf(field.Type, field.Tag),
			description: model.Both(field.Tag.Get(string(model.English)), field.Tag.Get(string(model.Polish))),
		})
	}
	return s
}

func (v Version) enum(name string) []string {
	var values []string
	switch {
	case name == "service" && v.isV1():
		for _, page := range v.Site.Services {
			values = append(values, page.Service.ID)
		}
		for _, retired := range v.Ledger.Retired() {
			values = append(values, retired.Document.ID)
		}
	case name == "article":
		for _, kind := range model.KindsWhere(model.Kind.Dated) {
			values = append(values, string(kind))
		}
	case name == "severity":
		values = model.Severities()
	case name == "language":
		for _, lang := range model.Languages() {
			values = append(values, string(lang))
		}
	default:
		options := map[string][]model.Option{"category": model.Categories(), "channel": model.ChannelTypes()}
		for _, option := range options[name] {
			values = append(values, option.Value)
		}
	}
	return values
}

// object is a JSON object that keeps its members in order, as pairs of name and value.
type object []any

func (o object) MarshalJSONTo(out *jsontext.Encoder) error {
	err := out.WriteToken(jsontext.BeginObject)
	for _, nameOrValue := range o {
		err = errors.Join(err, json.MarshalEncode(out, nameOrValue))
	}
	return errors.Join(err, out.WriteToken(jsontext.EndObject))
}

// components collects the named schemas that a description refers to.
type components map[string]object

// jsonSchema writes a schema, as a reference if it has a name.
func (c components) jsonSchema(s *schema) object {
	out := object{"type", s.kind}
	if s.format != "" {
		out = append(out, "format", s.format)
	}
	if len(s.enum) > 0 {
		out = append(out, "enum", s.enum)
	}
	if s.items != nil {
		out = append(out, "items", c.jsonSchema(s.items))
	}
	var required []string
	var properties object
	for _, p := range s.properties {
		written := c.jsonSchema(p.schema)
		if description := p.description[model.English]; description != "" {
			written = append(written, "description", description)
		}
		properties = append(properties, p.name, written)
		if p.required {
			required = append(required, p.name)
		}
	}
	if required != nil {
		out = append(out, "required", required)
	}
	if properties != nil {
		out = append(out, "properties", properties)
	}
	if s.name == "" {
		return out
	}
	c[s.name] = out
	return ref("schemas", s.name)
}

func (c components) sorted() object {
	var out object
	for _, name := range slices.Sorted(maps.Keys(c)) {
		out = append(out, name, c[name])
	}
	return out
}

func ref(section, name string) object { return object{"$ref", "#/components/" + section + "/" + name} }
