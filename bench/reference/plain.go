package reference

import (
	"context"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/repeat"
)

var unlock = redis.NewScript("if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0")

// plain is Zhiyuan's design as it is usually built: a lock, five Redis calls and
// a message for each save, and a MySQL transaction for each message.
type plain struct {
	*Store
	plan    *filing.Plan
	senders []*broker.Sender
	// waiting counts the messages that are not yet in MySQL.
	waiting atomic.Int64
}

// Plain serves and consumes until ctx ends.
func (s *Store) Plain(ctx context.Context, plan *filing.Plan) (http.Handler, error) {
	p := &plain{Store: s, plan: plan}
	for _, shard := range s.cluster.Shards {
		topic := broker.NewTopic(s.cluster, shard.Name, shard.Broker)
		if err := topic.Prepare(ctx); err != nil {
			return nil, err
		}
		sender, err1 := broker.NewSender(topic)
		reader, err2 := broker.NewReader(topic)
		end, err3 := topic.End(ctx)
		if err := errors.Join(err1, err2, err3); err != nil {
			return nil, err
		}
		p.senders = append(p.senders, sender)
		go repeat.Every(ctx, slog.Default(), "consuming", 200*time.Millisecond, 0, func(ctx context.Context) error { return p.consume(ctx, reader, &end) })
	}
	e := newEngine(func() {
		for p.waiting.Load() > 0 && repeat.Rest(ctx, 5*time.Millisecond) {
			continue
		}
	})
	e.PUT("/api/v1/forms/:batch", saving(p.save))
	e.GET("/api/v1/forms/:batch", handle(p.getForm))
	e.GET("/api/v1/me", handle(p.getMe))
	return e, nil
}

func (p *plain) signedIn(c *gin.Context) (id int64, err error) {
	if id, err = p.redisOf(token(c)).Get(c, p.key("session", token(c))).Int64(); errors.Is(err, redis.Nil) {
		err = errSession
	}
	return id, err
}

func (p *plain) save(c *gin.Context, request save) (err error) {
	id, err := p.signedIn(c)
	if err != nil {
		return err
	}
	client, account, lock := p.redisOf(token(c)), p.key("account", id), p.key("lock", id)
	if got, err := client.SetNX(c, lock, token(c), 30*time.Second).Result(); !got {
		return errors.Join(errStale, err)
	}
	defer func() { err = errors.Join(err, unlock.Run(c, client, []string{lock}, token(c)).Err()) }()

	stored, err := client.HMGet(c, account, "profile", "revision").Result()
	if err != nil {
		return err
	}
	profile, _ := stored[0].(string)
	number, _ := stored[1].(string)
	revision, _ := strconv.ParseUint(number, 10, 32)
	form, err := request.apply(p.plan, []byte(profile), uint32(revision))
	if err != nil {
		return err
	}
	message := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(nil, uint64(id)), request.Base+1), form...)
	if err := p.senders[p.shardOf(token(c))].Send(c, message); err != nil {
		return err
	}
	p.waiting.Add(1)
	return client.HSet(c, account, "revision", request.Base+1, "form", form).Err()
}

func (p *plain) consume(ctx context.Context, reader *broker.Reader, offset *int64) error {
	for more := true; more; {
		messages, _, err := reader.Read(ctx, broker.Position{Offset: *offset})
		if err != nil {
			return err
		}
		var workers errgroup.Group
		workers.SetLimit(connections / len(p.senders))
		for _, m := range messages {
			workers.Go(func() error {
				ctx := context.WithoutCancel(ctx)
				return p.transact(ctx, func(tx *sql.Tx) error {
					return putForm(ctx, tx, int64(binary.BigEndian.Uint64(m.Body)), binary.BigEndian.Uint32(m.Body[8:]), m.Body[12:])
				})
			})
		}
		if err := workers.Wait(); err != nil {
			return err
		}
		p.waiting.Add(-int64(len(messages)))
		*offset, more = *offset+int64(len(messages)), len(messages) > 0
	}
	return nil
}

func (p *plain) read(c *gin.Context, field string) ([]byte, error) {
	id, err := p.signedIn(c)
	if err != nil {
		return nil, err
	}
	return p.redisOf(token(c)).HGet(c, p.key("account", id), field).Bytes()
}

func (p *plain) getForm(c *gin.Context) error {
	form, err := p.read(c, "form")
	if err == nil {
		form, err = unpack(form)
	}
	if err == nil {
		c.Data(http.StatusOK, "application/json", form)
	}
	return err
}

func (p *plain) getMe(c *gin.Context) error {
	var profile filing.Profile
	text, err := p.read(c, "profile")
	if err == nil {
		err = json.Unmarshal(text, &profile)
	}
	if err == nil {
		profile.IDNumber, profile.Phone = filing.Mask(profile.IDNumber), filing.Mask(profile.Phone)
		c.JSON(http.StatusOK, &profile)
	}
	return err
}
