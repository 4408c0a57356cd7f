package model

// Ref is the ItemID of an item of the kind in Field.To.
const Ref Type = 25

var _ = declareType(Ref, typeRule{
	targets: func(f *Field) []Kind { return []Kind{f.To} },
	chosen:  true,
})
