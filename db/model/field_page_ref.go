package model

// PageRef is the ItemID of any item that is a page.
const PageRef Type = 23

var _ = declareType(PageRef, typeRule{
	targets: func(*Field) []Kind { return KindsWhere(Kind.HasPage) },
	chosen:  true,
})
