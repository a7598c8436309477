package rehearsal

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"zhiyuan/admin/job"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/repeat"
)

// MaxShadows is twice the largest province.
const MaxShadows = 3_000_000

// Venue says where, and with how many, a rehearsal takes place.
type Venue struct {
	URL     string `json:"url"`
	Batch   string `json:"batch"`
	Shadows int    `json:"shadows"`
	// Trust, unless nil, replaces the system's certificate authorities.
	Trust *tls.Config `json:"-"`
}

// Crowd is shadows who have activated, and are signed in.
type Crowd struct {
	job      job.Job
	batch    *catalog.Batch
	formPath string
	wire     *wire
	// key stands for everyone's stretched password, and is stored nowhere.
	key     string
	shadows []*shadow
	idle    chan *shadow
}

// Gather registers shadows, lets them in over HTTP, and removes them once use returns.
// No import or seal runs meanwhile.
func Gather(ctx context.Context, j job.Job, v Venue, use func(*Crowd) error) error {
	if v.Shadows < 1 || v.Shadows > MaxShadows {
		return fmt.Errorf("a rehearsal takes 1 to %d candidates, not %d", MaxShadows, v.Shadows)
	}
	wire, err := newWire(v.URL, v.Trust)
	if err != nil {
		return err
	}
	defer wire.hangUp(0)
	if a := wire.do(ctx, http.MethodGet, "/site", "", true); a.status != http.StatusOK {
		return fmt.Errorf("%s does not serve candidates: %s", v.URL, a)
	}
	release, err := j.Alone(ctx)
	if err != nil {
		return err
	}
	defer release()
	c, err := newCrowd(ctx, j, v, wire)
	if err != nil {
		return err
	}
	return j.Audited(ctx, "rehearse", v.Batch, v, func() (err error) {
		if err := dismiss(ctx, j); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, dismiss(context.WithoutCancel(ctx), j)) }()
		if err := register(ctx, j, v.Batch, c.shadows); err != nil {
			return err
		}
		if err := c.activate(ctx); err != nil {
			return err
		}
		return use(c)
	})
}

func newCrowd(ctx context.Context, j job.Job, v Venue, wire *wire) (*Crowd, error) {
	b, err := j.Batch(ctx, v.Batch)
	if err != nil {
		return nil, err
	}
	if b.Sealed {
		return nil, fmt.Errorf("the batch %s is sealed, and takes no saves", b.Code)
	}
	roles, err := rolesFor(b.Plan)
	if err != nil {
		return nil, err
	}
	var key [32]byte
	_, _ = rand.Read(key[:]) // it never fails
	c := &Crowd{
		job: j, batch: b, formPath: "/forms/" + b.Code, wire: wire, key: hex.EncodeToString(key[:]),
		shadows: cast(j.Site.Keys, v.Shadows), idle: make(chan *shadow, v.Shadows),
	}
	for i, s := range c.shadows {
		s.role = roles[i%len(roles)]
		c.idle <- s
	}
	return c, nil
}

func (c *Crowd) activate(ctx context.Context) error {
	done := 0
	for chunk := range slices.Chunk(c.shadows, chunkSize) {
		views, err := c.job.Read(ctx, candidatesOf(chunk), c.batch.Form)
		if err != nil {
			return err
		}
		all, ctx := errgroup.WithContext(ctx)
		all.SetLimit(128)
		for i, s := range chunk {
			s.first = views[i].Versions[0].Entry.HeadOrZero().Revision
			s.saved = s.first
			all.Go(func() error { return c.activateOne(ctx, s) })
		}
		if err := all.Wait(); err != nil {
			return err
		}
		done += len(chunk)
		c.job.Advance("Activating shadows", int64(done), int64(len(c.shadows)))
	}
	return nil
}

func (c *Crowd) activateOne(ctx context.Context, s *shadow) error {
	body := fmt.Appendf(nil, `{"id_number":%q,"code":%q,"key":%q}`, s.name, s.code, c.key)
	for begun := time.Now(); ; {
		a := c.enter(ctx, s, "/activation", body)
		switch {
		case a.status == http.StatusOK:
			return nil
		case a.status == http.StatusUnauthorized:
			return fmt.Errorf("a shadow could not activate, so the address may be another site's: %s", a)
		case !a.refused() || time.Since(begun) > time.Minute || !repeat.Rest(ctx, time.Second):
			return errors.Join(fmt.Errorf("a shadow could not activate: %s", a), ctx.Err())
		}
	}
}
