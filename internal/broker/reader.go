package broker

import (
	"context"
	"errors"
	"fmt"
	"time"

	rocketmq "github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/consumer"
	"github.com/apache/rocketmq-client-go/v2/primitive"
)

const (
	pullSize    = 1024
	pullTimeout = 5 * time.Second
)

// Position is a place in a log.
type Position struct {
	// Offset is that of the next message.
	Offset int64
	// Anchor identifies the message before it. A replaced broker counts its offsets
	// from 0 again, so an offset means nothing unless the anchor is still there.
	Anchor string
}

// Message is one message of a log.
type Message struct {
	Body []byte
	// Next is the position after it.
	Next Position
}

// BrokenError means that the log no longer continues from a position: the
// broker was replaced, or has deleted messages. What it has begins at Resume.
type BrokenError struct{ Resume Position }

func (e *BrokenError) Error() string { return "the broker has lost messages" }

// Reader pulls a topic from positions that its caller keeps. It is for one goroutine.
type Reader struct {
	topic  *Topic
	puller rocketmq.PullConsumer
}

// NewReader makes a reader. It connects when it first reads.
func NewReader(t *Topic) (*Reader, error) {
	p, err := rocketmq.NewPullConsumer(
		consumer.WithNsResolver(t.resolver()),
		consumer.WithCredentials(t.credentials()),
		consumer.WithGroupName(t.cluster.Namespace),
		consumer.WithInstance(instanceName()),
	)
	if err == nil {
		err = p.Assign(t.name, nil)
	}
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("starting a RocketMQ consumer: %w", err)
	}
	return &Reader{topic: t, puller: p}, nil
}

// Read returns the messages that follow a position, and whether more are waiting.
//
// It never pulls at the log's end. The broker would hold such a pull, and if it
// died meanwhile the client would take 30 s to notice.
func (r *Reader) Read(ctx context.Context, from Position) (messages []Message, more bool, err error) {
	end, err := r.topic.End(ctx)
	if err != nil || from.Offset == end {
		return nil, false, err
	}
	first, err := r.topic.first(ctx)
	if err != nil {
		return nil, false, err
	}
	if from.Offset < first || from.Offset > end {
		return nil, false, &BrokenError{Position{Offset: first}}
	}
	found, err := r.pull(ctx, from.Offset, pullSize)
	if err != nil {
		return nil, false, err
	}
	// The anchor is fetched second, so that it vouches for the log that these came from.
	if from.Anchor != "" && from.Offset > first {
		before, err := r.pull(ctx, from.Offset-1, 1)
		if err != nil {
			return nil, false, err
		}
		if anchor(before[0]) != from.Anchor {
			return nil, false, &BrokenError{Position{Offset: first}}
		}
	}
	if found[0].QueueOffset > from.Offset {
		return nil, false, &BrokenError{Position{Offset: found[0].QueueOffset}}
	}
	for i, m := range found {
		if m.QueueOffset != from.Offset+int64(i) {
			break
		}
		messages = append(messages, Message{m.Body, Position{m.QueueOffset + 1, anchor(m)}})
	}
	return messages, from.Offset+int64(len(messages)) < end, nil
}

func anchor(m *primitive.MessageExt) string { return fmt.Sprintf("%s@%d", m.MsgId, m.StoreTimestamp) }

// pull returns at least one message.
func (r *Reader) pull(ctx context.Context, offset int64, n int) ([]*primitive.MessageExt, error) {
	if r.topic.identity.Load() == nil {
		if _, err := r.topic.settings(ctx); err != nil {
			return nil, err
		}
	}
	queue := &primitive.MessageQueue{Topic: r.topic.name, BrokerName: r.topic.identity.Load().name}
	result, err := detach(ctx, pullTimeout, func() (*primitive.PullResult, error) { return r.puller.PullFrom(ctx, queue, offset, n) })
	if err == nil && len(result.GetMessageExts()) == 0 {
		err = fmt.Errorf("it has no message at offset %d", offset)
	}
	if err == nil {
		err = r.topic.checkStore(result.GetMessageExts()[0].OffsetMsgId)
	}
	if err != nil {
		r.topic.identity.Store(nil) // its replacement may have another
		return nil, fmt.Errorf("pulling from the broker at %s: %w", r.topic.broker, err)
	}
	return result.GetMessageExts(), nil
}

// Close disconnects.
func (r *Reader) Close() error { return errors.Join(r.puller.Shutdown(), r.topic.Close()) }
