package api

// priority orders the routes for shedding: the lowest is turned away first.
type priority int

const (
	deferrable priority = iota
	ordinary
	essential
	// exempt routes cost less to answer than their refusal would.
	exempt
)

func (p priority) String() string {
	return [...]string{"deferrable", "ordinary", "essential", "exempt"}[p]
}

// priorities lists the routes that are not ordinary.
var priorities = map[string]priority{
	"GET /readyz": exempt,

	// All that a candidate needs to get a form in.
	"GET /api/v1/site":                     essential,
	"POST /api/v1/reset":                   essential,
	"POST /api/v1/reset/phone-code":        essential,
	"POST /api/v1/activation/phone-code":   essential,
	"POST /api/v1/forms/:batch/phone-code": essential,
	"POST /api/v1/captcha":                 essential,
	"POST /api/v1/activation":              essential,
	"POST /api/v1/session":                 essential,
	"DELETE /api/v1/session":               essential,
	"GET /api/v1/me":                       essential,
	"GET /api/v1/batches":                  essential,
	"GET /api/v1/forms/:batch":             essential,
	"PUT /api/v1/forms/:batch":             essential,
	"POST /api/v1/forms/:batch/confirm":    essential,
	"POST /api/v1/forms/:batch/unconfirm":  essential,

	// A teacher's way to those who have not filed, and the staff's ways to help them.
	"GET /api/v1/console/site":                       essential,
	"POST /api/v1/console/session":                   essential,
	"DELETE /api/v1/console/session":                 essential,
	"GET /api/v1/console/me":                         essential,
	"GET /api/v1/console/batches":                    essential,
	"GET /api/v1/console/places":                     essential,
	classList:                                        essential,
	"POST /api/v1/console/candidates/:number/reset":  essential,
	"POST /api/v1/console/batches/:batch/extensions": essential,
	"GET /api/v1/console/jobs":                       essential,
	"GET /api/v1/console/jobs/:id":                   essential,
	"GET /api/v1/console/controls":                   essential,
	"POST /api/v1/console/switches":                  essential,
	"POST /api/v1/console/blocks":                    essential,
	"POST /api/v1/console/blocks/lifting":            essential,
	"GET /api/v1/console/health":                     essential,

	"GET /api/v1/plans/:batch":                             deferrable,
	"GET /api/v1/history":                                  deferrable,
	"POST /api/v1/forms/:batch/sheet":                      deferrable,
	"POST /api/v1/forms/:batch/list":                       deferrable,
	"GET /api/v1/forms/:batch/revisions/:revision":         deferrable,
	"GET /api/v1/forms/:batch/revisions/:revision/receipt": deferrable,
	"POST /api/v1/receipts/check":                          deferrable,
	"GET /api/v1/console/batches/:batch/progress":          deferrable,
	"POST /api/v1/console/batches/:batch/downloads":        deferrable,
	"POST /api/v1/console/batches/:batch/exports":          deferrable,
	"GET /api/v1/console/candidates/:number/timeline":      deferrable,
	"GET /api/v1/console/flags":                            deferrable,
	"GET /api/v1/console/flags/candidates":                 deferrable,
	"GET /api/v1/console/audit":                            deferrable,
	"POST /api/v1/console/audit/check":                     deferrable,
}

// classList doubles as the staff's search, which is deferrable.
const classList = "GET /api/v1/console/batches/:batch/candidates"

func priorityOf(route string) priority {
	if p, listed := priorities[route]; listed {
		return p
	}
	return ordinary
}
