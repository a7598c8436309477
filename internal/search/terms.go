package search

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/mozillazg/go-pinyin"
	"golang.org/x/text/width"
)

// surnames are read otherwise than the same characters are in a word.
var surnames = map[rune]string{
	'曾': "zeng", '单': "shan", '解': "xie", '仇': "qiu", '区': "ou", '朴': "piao", '查': "zha", '乐': "yue", '覃': "qin", '翟': "zhai",
	'缪': "miao", '盖': "ge", '尉': "yu", '沈': "shen", '柏': "bai", '种': "chong", '秘': "bi", '繁': "po", '员': "yun", '折': "she", '长': "chang",
}

var readings sync.Map

func reading(r rune) string {
	if known, ok := readings.Load(r); ok {
		return known.(string)
	}
	sound := string(r)
	if found := pinyin.SinglePinyin(r, pinyin.Args{}); len(found) > 0 {
		sound = found[0]
	}
	readings.Store(r, sound)
	return sound
}

// fold drops all that a searcher may type in another way: case, width, spaces, dots.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || unicode.IsControl(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.ReplaceAll(width.Fold.String(text), "ü", "v"))
}

// spell returns the pinyin that a name sorts by, and the terms that a search for it may be the
// start of: the name and its pinyin from each character on, and its initials.
func spell(name string) (spelling, terms string) {
	characters := []rune(fold(name))
	if len(characters) == 0 {
		return "", ""
	}
	sounds := make([]string, len(characters))
	for i, r := range characters {
		sounds[i] = reading(r)
	}
	whole := func() []string {
		var initials []rune
		for _, sound := range sounds {
			initials = append(initials, []rune(sound)[0])
		}
		return []string{strings.Join(sounds, ""), string(initials)}
	}
	all := whole()
	if sound, ok := surnames[characters[0]]; ok {
		sounds[0] = sound
		all = append(all, whole()...)
	}
	for i := range characters {
		all = append(all, string(characters[i:]), strings.Join(sounds[i:], ""))
	}
	slices.Sort(all)
	sorted := []rune(strings.Join(sounds, " "))
	return strings.TrimSpace(string(sorted[:min(len(sorted), 64)])), " " + strings.Join(slices.Compact(all), " ") + " "
}

// parseText tells part of an exam number from part of a name.
func parseText(typed string) (term, digits string) {
	text := fold(typed)
	if strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789abcdefghijklmnopqrstuvwxyz") == "" {
		return "", strings.ToUpper(text)
	}
	return text, ""
}
