package manual_test

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/test/rig"
)

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func anchors(text string) (all []string) {
	for _, h := range heading.FindAllStringSubmatch(text, -1) {
		all = append(all, strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(h[1], "")), " ", "-"))
	}
	return all
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(rig.Root(), pattern))
	require.NoError(t, err)
	return found
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, page := range append(glob(t, "*.md"), glob(t, "docs/*.md")...) {
		for _, link := range localLink.FindAllStringSubmatch(read(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			if found, _ := filepath.Glob(target); assert.NotEmpty(t, found, "%s links to %s", page, link[1]) && link[2] != "" {
				assert.Contains(t, anchors(read(t, target)), link[2], "%s links to %s", page, target)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := read(t, rig.Root(), "README.md")
	for _, page := range glob(t, "docs/*.md") {
		assert.True(t, strings.Contains(readme, "(docs/"+filepath.Base(page)+")"), "README.md needs a row for %s", page)
	}
}
