package model

// ImageRef is the ItemID of an image.
const ImageRef Type = 24

var _ = declareType(ImageRef, typeRule{
	targets: func(*Field) []Kind { return []Kind{KindImage} },
	chosen:  true,
})
