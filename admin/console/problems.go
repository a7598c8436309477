package console

import (
	"errors"
	"net/http"
	"time"

	"zhiyuan/admin/roster"
	"zhiyuan/admin/staff"
	"zhiyuan/api"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/search"
)

var (
	errAddress   = &api.Problem{Status: http.StatusForbidden, Code: "address_refused", Detail: "the console does not answer this network"}
	errForbidden = &api.Problem{Status: http.StatusForbidden, Code: "forbidden", Detail: "your role or scope does not allow this"}
	errNoBatch   = &api.Problem{Status: http.StatusNotFound, Code: "unknown_batch", Detail: "no batch has this code"}
	errNoReason  = &api.Problem{Status: http.StatusBadRequest, Code: "reason_required", Detail: "give a reason of 1 to 200 characters"}
	errNoFile    = &api.Problem{Status: http.StatusNotFound, Code: "no_file", Detail: "the file has expired, or is on another node"}
	errJobs      = &api.Problem{Status: http.StatusTooManyRequests, Code: "job_running", Detail: "other jobs are running; try again when they end", RetryAfter: 5}
	errUpload    = &api.Problem{Status: http.StatusRequestEntityTooLarge, Code: "too_large", Detail: "the file is larger than 2 GiB"}
	errDeadline  = &api.Problem{Status: http.StatusBadRequest, Code: "deadline_too_early", Detail: "an extension must end after the batch closes, and in the future"}
)

var problems = map[error]*api.Problem{
	staff.ErrNoSession:    api.ErrNoSession,
	staff.ErrOutOfScope:   errForbidden,
	records.ErrNoStaff:    errForbidden,
	records.ErrJobRunning: errJobs,
	staff.ErrRefused:      {Status: http.StatusUnauthorized, Code: "sign_in_failed", Detail: staff.ErrRefused.Error()},
	records.ErrLoginTaken: {Status: http.StatusConflict, Code: "login_taken", Detail: records.ErrLoginTaken.Error()},
	roster.ErrChanged:     {Status: http.StatusConflict, Code: "stale_revision", Detail: roster.ErrChanged.Error()},
	ledger.ErrNotFound:    {Status: http.StatusNotFound, Code: "unknown_candidate", Detail: "no candidate in your scope has this exam number"},
	search.ErrQuery:       api.Invalid(search.ErrQuery.Error()),
}

// problemOf words the errors that only staff meet, and leaves the rest to package api.
func problemOf(err error) error {
	if err == nil {
		return nil
	}
	if wait, ok := errors.AsType[staff.BackOff](err); ok {
		return &api.Problem{Status: http.StatusTooManyRequests, Code: "too_many_attempts", Detail: wait.Error(), RetryAfter: int(time.Duration(wait).Seconds())}
	}
	if errors.Is(err, staff.ErrInvalid) {
		return &api.Problem{Status: http.StatusBadRequest, Code: "invalid_account", Detail: err.Error()}
	}
	for cause, problem := range problems {
		if errors.Is(err, cause) {
			return problem
		}
	}
	return err
}
