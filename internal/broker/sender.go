package broker

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	rocketmq "github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/producer"
)

// sendTimeout is above the 5 s after which a broker gives up on its own flush.
const sendTimeout = 6 * time.Second

// Sender appends to a topic that has been prepared. It is safe for concurrent use.
type Sender struct {
	topic    *Topic
	producer rocketmq.Producer
}

// NewSender makes a sender. It connects when it first sends.
func NewSender(t *Topic) (*Sender, error) {
	p, err := rocketmq.NewProducer(
		producer.WithNsResolver(t.resolver()),
		producer.WithCredentials(t.credentials()),
		producer.WithGroupName(t.cluster.Namespace),
		producer.WithInstanceName(instanceName()),
		producer.WithRetry(0),
		producer.WithSendMsgTimeout(sendTimeout),
		// Forms are compressed already.
		producer.WithCompressMsgBodyOverHowmuch(math.MaxInt32),
	)
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("starting a RocketMQ producer: %w", err)
	}
	return &Sender{t, p}, nil
}

// Send returns nil once the message is on the broker's disk. After an error it may be there, or arrive later.
func (s *Sender) Send(ctx context.Context, message []byte) error {
	result, err := detach(ctx, sendTimeout, func() (*primitive.SendResult, error) {
		// When a send's context ends, the client closes the socket that all sends share.
		return s.producer.SendSync(context.WithoutCancel(ctx), primitive.NewMessage(s.topic.name, message))
	})
	switch {
	case err != nil:
		return fmt.Errorf("sending to the broker at %s: %w", s.topic.broker, err)
	case result.Status != primitive.SendOK:
		return fmt.Errorf("the broker at %s did not confirm its flush (status %d)", s.topic.broker, result.Status)
	case result.MessageQueue.QueueId != 0:
		return fmt.Errorf("the topic %s has more than one queue", s.topic.name)
	}
	return s.topic.checkStore(result.OffsetMsgID)
}

// Close disconnects.
func (s *Sender) Close() error { return errors.Join(s.producer.Shutdown(), s.topic.Close()) }
