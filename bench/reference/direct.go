package reference

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/gin-gonic/gin"

	"zhiyuan/internal/filing"
)

// Direct saves with one MySQL transaction each.
func (s *Store) Direct(plan *filing.Plan) http.Handler {
	e := newEngine(func() {})
	e.PUT("/api/v1/forms/:batch", saving(func(c *gin.Context, request save) error {
		ctx := context.Background() // watching a context costs the driver a goroutine switch for each statement
		return s.transact(ctx, func(tx *sql.Tx) error {
			var (
				id       int64
				profile  []byte
				revision uint32
			)
			row := tx.QueryRowContext(ctx, "SELECT id, profile, revision FROM accounts WHERE token = ? FOR UPDATE", token(c))
			if err := row.Scan(&id, &profile, &revision); err != nil {
				return err
			}
			form, err := request.apply(plan, profile, revision)
			if err != nil {
				return err
			}
			return putForm(ctx, tx, id, revision+1, form)
		})
	}))
	return e
}
