package filing

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/width"
	"pgregory.net/rapid"

	"zhiyuan/internal/seeded"
)

// exampleID is the example of GB 11643.
const exampleID = "11010519491231002X"

func withCheckDigit(digits string) string { return digits + string(CheckDigit(digits)) }

func TestAnIDNumberHasOneSpelling(t *testing.T) {
	for _, typed := range []string{exampleID, strings.ToLower(exampleID), width.Widen.String("11010519491231002x"), " 110105\u300019491231 002X\t"} {
		assert.Equal(t, exampleID, NormaliseID(typed), typed)
	}
}

func TestCheckID(t *testing.T) {
	for _, c := range []struct{ id, kind, want string }{
		{exampleID, "", ""},
		{exampleID, "居民身份证", ""},
		{withCheckDigit("00000020080229001"), "", ""},
		{withCheckDigit("81000020090101001"), "港澳居民居住证", ""},
		{withCheckDigit("93284020090101001"), "", ""},
		{"H12345678", "港澳居民来往内地通行证", ""},
		{"E1234567", "护照", ""},
		{"E1234567", "", "证件类型"},
		{"E12", "护照", "5 to 30"},
		{"1.10105E+17", "护照", "5 to 30"},
		{"110105194912310021", "", "check digit"},
		{"110105194912310021", "台湾居民居住证", "check digit"},
		{withCheckDigit("11010520090229001"), "", "date of birth"},
	} {
		if err := CheckID(c.id, c.kind); c.want == "" {
			assert.NoError(t, err, c.id)
		} else if assert.ErrorContains(t, err, c.want, c.id) {
			assert.NotContains(t, err.Error(), c.id)
		}
	}
}

func TestTheCheckDigitFindsAWrongOrSwappedDigit(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		id := withCheckDigit(rapid.StringMatching(`[0-9]{6}20090[1-9]1[0-9]{4}`).Draw(t, "digits"))
		require.NoError(t, CheckID(id, ""))
		at, wrong, swapped := rapid.IntRange(0, 16).Draw(t, "at"), []byte(id), []byte(id)
		wrong[at] = rapid.ByteRange('0', '9').Draw(t, "digit")
		swapped[at], swapped[at+1] = id[at+1], id[at]
		for _, typed := range []string{string(wrong), string(swapped)} {
			require.Equal(t, typed == id, CheckID(typed, "") == nil, typed)
		}
	})
}

func TestMask(t *testing.T) {
	for number, want := range map[string]string{exampleID: "110***********002X", "19900001234": "19******234", "E1234": "E***4", "1": "*", "": ""} {
		assert.Equal(t, want, Mask(number))
	}
}

func TestNames(t *testing.T) {
	long := strings.Repeat("𠮷", MaxNameLength)
	for typed, want := range map[string]string{
		" 张三\u3000": "张三", "甲•乙・丙．丁": "甲·乙·丙·丁", "ANNA  LEE": "ANNA LEE", long: long,
		"\uf9e1四": "\uf9e1四", // NFC would make this compatibility ideograph another character
	} {
		got, err := NormaliseName(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, got)
	}
	for typed, want := range map[string]string{" ": "missing", long + "三": "longer", "张?": "lost", "张\ufffd": "lost", "张\xff": "lost", "张\x00": "control"} {
		_, err := NormaliseName(typed)
		assert.ErrorContains(t, err, want, typed)
	}
}
