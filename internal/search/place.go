// Package search keeps the lists and counts that staff work from: a projection
// of the entries in SQL and, where there is one, a copy of it in Elasticsearch.
// Neither holds an ID or phone number, a health note, a score or a choice.
package search

import (
	"slices"
	"strings"

	"zhiyuan/internal/filing"
)

// Place is a path from the province, which is empty, through a district and a school to a class.
type Place []string

// ClassDepth is the length of a class's Place.
const ClassDepth = 3

// separator ends each name in a key, so that 第一中学 is no prefix of 第一中学分校.
const separator = "\x1f"

// PlaceOf returns a candidate's class.
func PlaceOf(p *filing.Profile) Place { return Place{p.District, p.School, p.Class} }

// Holds reports whether other is this place or lies in it.
func (p Place) Holds(other Place) bool {
	return len(other) >= len(p) && slices.Equal(p, other[:len(p)])
}

// Key is the place as one string, which starts the keys of all that it holds.
func (p Place) Key() string {
	var key strings.Builder
	for _, name := range p {
		key.WriteString(strings.ReplaceAll(name, separator, " "))
		key.WriteString(separator)
	}
	return key.String()
}

// ParsePlace reverses Key.
func ParsePlace(key string) Place {
	names := strings.Split(key, separator)
	return names[:len(names)-1]
}
