package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unsafe"

	"github.com/bytedance/sonic"
	"github.com/gin-gonic/gin"

	"zhiyuan/internal/packed"
)

// MaxBody bounds a JSON request: several times the largest form that the rules allow.
const MaxBody = 256 << 10

var (
	strict      = sonic.Config{DisallowUnknownFields: true, CaseSensitive: true, ValidateString: true}.Froze()
	errTooLarge = &Problem{Status: http.StatusRequestEntityTooLarge, Code: "too_large", Detail: fmt.Sprintf("a request holds %d bytes at most", MaxBody)}

	jsonType       = []string{"application/json; charset=utf-8"}
	gzipEncoding   = []string{"gzip"}
	varyByEncoding = []string{"Accept-Encoding"}
)

// Decode reads the request's body into v, and refuses unknown fields.
func Decode(c *gin.Context, v any) error {
	if c.Request.ContentLength > MaxBody {
		return errTooLarge
	}
	body := bytes.NewBuffer(make([]byte, 0, max(0, c.Request.ContentLength)+bytes.MinRead))
	if _, err := body.ReadFrom(http.MaxBytesReader(c.Writer, c.Request.Body, MaxBody)); err != nil {
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			return errTooLarge
		}
		return Invalid("the body was cut short")
	}
	// Nothing writes to the body again, so the decoder needs no copy of it.
	if strict.UnmarshalFromString(unsafe.String(unsafe.SliceData(body.Bytes()), body.Len()), v) != nil {
		return Invalid(explain(body, v))
	}
	return nil
}

// explain words a decoding failure. The fast decoder's own errors quote the
// body, which may hold a key, and name no field.
func explain(body *bytes.Buffer, v any) string {
	d := json.NewDecoder(body)
	d.DisallowUnknownFields()
	err := d.Decode(v)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("%q cannot be a JSON %s", e.Field, e.Value)
	}
	if err == nil {
		return "the body must be one JSON object in UTF-8, with field names in lower case"
	}
	return "the body is not valid: " + strings.TrimPrefix(err.Error(), "json: ")
}

// Missing is the problem of a request without a required field.
func Missing(field string) *Problem { return Invalid(fmt.Sprintf("the field %q is missing", field)) }

// JSON answers 200 with v.
func JSON(c *gin.Context, v any) error {
	body, err := sonic.Marshal(v)
	if err == nil {
		send(c, body)
	}
	return err
}

// Packed answers 200 with gzip-compressed JSON: as it is, to any client that takes gzip.
func Packed(c *gin.Context, body []byte) (err error) {
	if acceptsGzip(c.Request.Header.Get("Accept-Encoding")) {
		c.Writer.Header()["Content-Encoding"] = gzipEncoding
	} else if body, err = packed.JSON(body); err != nil {
		return err
	}
	c.Writer.Header()["Vary"] = varyByEncoding
	send(c, body)
	return nil
}

func acceptsGzip(header string) bool {
	_, after, found := strings.Cut(header, "gzip")
	weight, _, _ := strings.Cut(after, ",")
	return found && strings.TrimRight(strings.ReplaceAll(weight, " ", ""), "0.") != ";q="
}

func send(c *gin.Context, body []byte) {
	c.Writer.Header()["Content-Type"] = jsonType
	_, _ = c.Writer.Write(body) // a client that has gone will ask again
}
