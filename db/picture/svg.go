package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/imprint-cms/imprint/db/model"
)

const svgNamespace = "http://www.w3.org/2000/svg"

// entityPattern finds the plain entities that Adobe Illustrator declares for its namespaces.
var entityPattern = regexp.MustCompile(`<!ENTITY\s+(\w+)\s+"([^"&<]{0,100})"`)

// processSVG keeps a well-formed SVG file as it is. It may hold scripts: see model.SVG.
func processSVG(data []byte) (Picture, error) {
	root, err := readXML(data)
	switch {
	case root.Name.Local != "svg":
		return Picture{}, model.Say("This file is not a JPEG, PNG, WebP or SVG image. Save it as one of those.")
	case err != nil || root.Name.Space != svgNamespace:
		return Picture{}, model.Say("This SVG file is not well-formed, so browsers would not show it. Export it again.")
	}
	size, found := svgSize(root)
	if !found {
		return Picture{}, model.Say("This SVG file does not say how large it is. Give it a viewBox, or a width and a height.")
	}
	p := Picture{Type: model.SVG, Bytes: map[string][]byte{}, Pale: isPaleSVG(data)}
	p.addSmallest(bytes.Clone(data), size)
	return p, nil
}

// readXML reads a whole document and returns its root element, even if it fails later on.
func readXML(data []byte) (root xml.StartElement, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	decoder.CharsetReader = charset.NewReaderLabel
	decoder.Entity = map[string]string{}
	outside := errors.New("content outside the root element")
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return root, err
		}
		switch token := token.(type) {
		case xml.Directive:
			for _, match := range entityPattern.FindAllSubmatch(token, -1) {
				decoder.Entity[string(match[1])] = string(match[2])
			}
		case xml.CharData:
			if len(bytes.TrimSpace(token)) > 0 {
				return root, outside
			}
		case xml.StartElement:
			if root.Name.Local != "" {
				return root, outside
			}
			root = token.Copy()
			if err := decoder.Skip(); err != nil {
				return root, err
			}
		}
	}
}

// svgSize takes the width and the height, and what they leave open from the viewBox.
func svgSize(root xml.StartElement) (image.Point, bool) {
	attributes := map[string]string{}
	for _, attribute := range root.Attr {
		if attribute.Name.Space == "" {
			attributes[attribute.Name.Local] = attribute.Value
		}
	}
	width, height := pixels(attributes["width"]), pixels(attributes["height"])
	if box := strings.Fields(strings.ReplaceAll(attributes["viewBox"], ",", " ")); len(box) == 4 {
		switch boxWidth, boxHeight := pixels(box[2]), pixels(box[3]); {
		case boxWidth == 0 || boxHeight == 0:
		case width == 0 && height == 0:
			width, height = boxWidth, boxHeight
		case width == 0:
			width = height * boxWidth / boxHeight
		case height == 0:
			height = width * boxHeight / boxWidth
		}
	}
	const longestSide = 1_000_000
	if min(width, height) <= 0 || max(width, height) > longestSide {
		return image.Point{}, false
	}
	return image.Pt(max(1, int(math.Round(width))), max(1, int(math.Round(height)))), true
}

// pixels converts a length. It is zero for one that depends on its surroundings, such as 100%.
func pixels(length string) float64 {
	length = strings.TrimSpace(length)
	number := strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz")
	perUnit := map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
	value, err := strconv.ParseFloat(number, 64)
	value *= perUnit[length[len(number):]]
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0
	}
	return max(value, 0)
}
