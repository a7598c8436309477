package student

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/prefill"
	"zhiyuan/internal/sheet"
)

var (
	errSheetTooLarge = &api.Problem{
		Status: http.StatusRequestEntityTooLarge, Code: "sheet_too_large", Detail: fmt.Sprintf("a sheet holds %d MiB at most", sheet.Upload.FileBytes>>20),
	}
	errSheetsBusy = &api.Problem{Status: http.StatusTooManyRequests, Code: "busy", Detail: "too many sheets are being read", RetryAfter: 2}
)

// postSheet reads a pre-filled sheet, or pasted text, into choices. It saves nothing.
func (s *Service) postSheet(c *gin.Context, caller api.Caller) error {
	b, profile, err := s.batchAndProfile(c, caller)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, sheet.Upload.FileBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errSheetTooLarge
	} else if err != nil {
		return api.Invalid("the body was cut short")
	}
	// A sheet may be a whole plan, and reading many at once would starve the saves.
	if !s.sheets.take(c.Request.Context()) {
		return errSheetsBusy
	}
	defer s.sheets.end()
	reading, err := prefill.Read(data, b.Plan, profile.EffectiveTrack())
	if err != nil {
		return err
	}
	return sendPacked(c, &reading)
}

// postList writes a list, saved or not, as a workbook that postSheet reads back.
func (s *Service) postList(c *gin.Context, caller api.Caller) error {
	var body listRequest
	b, profile, err := s.readList(c, caller, &body)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := prefill.Write(&file, b.Plan, profile.EffectiveTrack(), body.Choices); err != nil {
		return err
	}
	c.Data(http.StatusOK, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", file.Bytes())
	return nil
}
