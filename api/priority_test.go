package api

import (
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A route that is renamed would silently become ordinary.
func TestEveryPriorityIsOfARoute(t *testing.T) {
	routes, parameter := map[string]bool{}, regexp.MustCompile(`\{(\w+)\}`)
	for prefix, text := range map[string][]byte{"": OpenAPI, "/api/v1/console": ConsoleOpenAPI} {
		contract, err := openapi3.NewLoader().LoadFromData(text)
		require.NoError(t, err)
		for path, item := range contract.Paths.Map() {
			for method := range item.Operations() {
				routes[method+" "+prefix+parameter.ReplaceAllString(strings.TrimPrefix(path, prefix), ":$1")] = true
			}
		}
	}
	for route := range priorities {
		assert.True(t, routes[route], route)
	}
}
