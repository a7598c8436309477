package api

import _ "embed"

// ConsoleOpenAPI describes the staff's routes, as OpenAPI does the candidates'.
//
//go:embed console.yaml
var ConsoleOpenAPI []byte
