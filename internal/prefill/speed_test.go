package prefill_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/invent"
	"zhiyuan/internal/prefill"
)

func BenchmarkRead(b *testing.B) {
	const province = invent.Province(1)
	plan, p := province.Plan(invent.Batch(invent.GroupsBatch, time.Now()), 1000), province.Candidate(0)
	var file bytes.Buffer
	require.NoError(b, prefill.Write(&file, plan, p.Track, province.Forms(plan).Full(&p, 0)))
	for b.Loop() {
		reading, err := prefill.Read(file.Bytes(), plan, p.Track)
		require.NoError(b, err)
		require.Len(b, reading.Choices, 45)
	}
}
