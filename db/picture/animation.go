package picture

// Animation returns the media type of a PNG or WebP file that moves, and "" for any other.
func Animation(data []byte) string {
	f, found := recognise(data)
	if !found {
		return ""
	}
	parts, _ := f.parts(data)
	for _, p := range parts {
		switch {
		case p.name == "IDAT": // Browsers pass over an acTL that follows the pixels.
			return ""
		case p.name == "acTL" && numberAt(p.body, 0) > 1, p.name == "ANMF":
			return f.mediaType
		}
	}
	return ""
}
