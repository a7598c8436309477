package batches

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v4"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

func into[T any](field *T, parse func(*yaml.Node) (T, error)) func(*yaml.Node) error {
	return func(n *yaml.Node) (err error) {
		*field, err = parse(n)
		return err
	}
}

func text(n *yaml.Node) (string, error) {
	switch {
	case n.Kind != yaml.ScalarNode:
		return "", errors.New("must be a single value")
	case strings.ContainsFunc(n.Value, func(r rune) bool { return r == unicode.ReplacementChar || unicode.IsControl(r) && r != '\n' }):
		return "", errors.New("has an unreadable character; save the file as UTF-8")
	case n.Tag == "!!null":
		return "", nil
	}
	return strings.TrimSpace(n.Value), nil
}

func keyword[T ~string](n *yaml.Node) (T, error) {
	word, err := text(n)
	return T(strings.ToLower(sheet.Narrow(word))), err
}

func whole(n *yaml.Node) (int, error) {
	value, err := strconv.Atoi(sheet.Narrow(n.Value))
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number", n.Value)
	}
	return value, nil
}

func limit(n *yaml.Node) (*int, error) {
	if n.Value == "unlimited" {
		return nil, nil
	}
	value, err := whole(n)
	return &value, err
}

func yesNo(n *yaml.Node) (bool, error) {
	switch strings.ToLower(n.Value) {
	case "true", "yes", "是":
		return true, nil
	case "false", "no", "否":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", n.Value)
}

func duration(n *yaml.Node) (time.Duration, error) {
	d, err := time.ParseDuration(n.Value)
	if err != nil {
		return 0, fmt.Errorf("%q is not a length of time such as 2h or 90m", n.Value)
	}
	return d, nil
}

func lines(n *yaml.Node) (map[filing.Track]float64, error) {
	written := map[string]string{"": n.Value}
	if n.Kind != yaml.ScalarNode {
		if clear(written); n.Decode(&written) != nil {
			return nil, errors.New("must be one score, or one for each track, such as {物理: 436, 历史: 464}")
		}
	}
	byTrack := map[filing.Track]float64{}
	for name, value := range written {
		score, ok := sheet.ParseNumber(value)
		if !ok {
			return nil, fmt.Errorf("%q is not a score; write {} for no lines", value)
		}
		if _, twice := byTrack[filing.ParseTrack(name)]; twice {
			return nil, fmt.Errorf("the track %s has two lines", filing.ParseTrack(name))
		}
		byTrack[filing.ParseTrack(name)] = score
	}
	return byTrack, nil
}

var dateAndTime = regexp.MustCompile(`^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?:日 *|T| +)(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? *(Z|[+-]\d\d:?\d\d)?$`)

// instant reads a date, year first, and a time of day. Without an offset it is
// China's time, whatever the machine's zone is.
func instant(n *yaml.Node) (time.Time, error) {
	if m := dateAndTime.FindStringSubmatch(strings.ToUpper(sheet.Narrow(strings.TrimSpace(n.Value)))); m != nil {
		seconds, zone := m[6], strings.Replace(m[7], ":", "", 1)
		if seconds == "" {
			seconds = ":00"
		}
		if zone == "" {
			zone = "+0800"
		}
		if t, err := time.Parse("2006-1-2 15:04:05Z0700", fmt.Sprintf("%s-%s-%s %s:%s%s%s", m[1], m[2], m[3], m[4], m[5], seconds, zone)); err == nil {
			return t.In(filing.China), nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a date with a time of day, such as 2027-07-04 16:00", n.Value)
}
