package filing

import (
	"cmp"
	"strings"
	"time"
)

// Schedule words the batch's window for an operator, with the extensions that lengthen it.
func (b *Batch) Schedule() string {
	parts := []string{"from " + ChinaTime(b.Opens) + " to " + ChinaTime(b.Closes)}
	for _, e := range b.Extensions {
		if e.Until.After(b.Closes) {
			parts = append(parts, "for "+cmp.Or(e.District, "everybody")+" until "+ChinaTime(e.Until))
		}
	}
	return strings.Join(parts, ", ")
}

// ChinaTime words a time with its offset, since an operator's machine may be in any zone.
func ChinaTime(t time.Time) string { return t.In(China).Format("2006-01-02 15:04:05 -07:00") }
