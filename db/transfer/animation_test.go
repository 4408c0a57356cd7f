package transfer_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
	"testing"

	"github.com/imprint-cms/imprint/db/picture"
	"github.com/imprint-cms/imprint/db/transfer"
)

func TestAnAnimatedPNGAmongAFilesImagesStillOpens(t *testing.T) {
	var still bytes.Buffer
	must(t, png.Encode(&still, image.NewGray(image.Rect(0, 0, 4, 4))))
	const afterHeader, twoFrames = 33, "acTL\x00\x00\x00\x02\x00\x00\x00\x00"
	chunk := binary.BigEndian.AppendUint32([]byte("\x00\x00\x00\x08"+twoFrames), crc32.ChecksumIEEE([]byte(twoFrames)))
	moving := slices.Insert(still.Bytes(), afterHeader, chunk...)

	file := fmt.Sprintf(`{"format": 1, "images": [{"name": "demo", "data": %q}]}`, base64.StdEncoding.EncodeToString(moving))
	plan, err := transfer.PlanContent([]byte(file), nil, false)
	must(t, err)
	wantText(t, fmt.Sprint(plan.Notes), "demo is an animation")
	if stored := plan.Batch.Files[plan.Batch.Edits[0].Item.StoredHash()]; stored == nil || picture.Animation(stored) != "" {
		t.Error("it was not stored as a still")
	}
}
