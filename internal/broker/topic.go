package broker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"zhiyuan/internal/config"
)

// Request and answer codes of the remoting protocol.
const (
	askCreateTopic = 17
	askSettings    = 26
	askMaxOffset   = 30
	askMinOffset   = 31
	askBrokers     = 106
	askTopic       = 351

	answerNoTopic = 17

	// oldestRelease is the number that RocketMQ 5.4.0 puts in its answers.
	oldestRelease = 493
)

// required are the settings that the promises rest on.
var required = []struct{ name, value, otherwise string }{
	{"flushDiskType", "SYNC_FLUSH", "it acknowledges messages that are not on disk"},
	{"autoCreateTopicEnable", "false", "it takes messages that are meant for other brokers"},
	{"cleanFileForciblyEnable", "false", "it deletes unread messages when its disk fills"},
}

func (t *Topic) settings(ctx context.Context) (map[string]string, error) {
	r, err := t.ask(ctx, askSettings, nil)
	if err != nil {
		return nil, err
	}
	if r.Version < oldestRelease {
		return nil, fmt.Errorf("%w: the broker at %s is older than RocketMQ 5.4, so it acknowledges a failed flush", config.ErrUnsafe, t.broker)
	}
	settings := map[string]string{}
	for line := range strings.Lines(string(r.body)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		settings[name] = value
	}
	return settings, t.identify(ctx, settings)
}

// CheckSettings asks the running broker, since a slip in its file silently leaves a default in force.
// A setting that breaks the promises is a config.ErrUnsafe.
func (t *Topic) CheckSettings(ctx context.Context) error {
	settings, err := t.settings(ctx)
	if err != nil {
		return err
	}
	var errs []error
	for _, want := range required {
		if got := settings[want.name]; got != want.value {
			errs = append(errs, fmt.Errorf("%w: the broker at %s has %s=%s, so %s; set %s=%s",
				config.ErrUnsafe, t.broker, want.name, got, want.otherwise, want.name, want.value))
		}
	}
	return errors.Join(errs...)
}

// Prepare checks the broker, and then makes the topic unless it exists.
func (t *Topic) Prepare(ctx context.Context) error {
	if err := t.CheckSettings(ctx); err != nil {
		return err
	}
	err := t.CheckQueues(ctx)
	if errors.Is(err, ErrNoTopic) {
		_, err = t.ask(ctx, askCreateTopic, map[string]string{
			"topic": t.name, "defaultTopic": "TBW102", "readQueueNums": "1", "writeQueueNums": "1",
			"perm": "6", "topicFilterType": "SINGLE_TAG", "order": "false",
		})
	}
	return err
}

// ErrNoTopic means that the broker is new to the site, or has lost its data.
var ErrNoTopic = errors.New("the broker does not have the topic")

// CheckQueues returns nil if the topic exists, with one queue.
func (t *Topic) CheckQueues(ctx context.Context) error {
	r, err := t.ask(ctx, askTopic, map[string]string{"topic": t.name})
	if refused, ok := errors.AsType[*refusal](err); ok && refused.code == answerNoTopic {
		return ErrNoTopic
	} else if err != nil {
		return err
	}
	var topic struct {
		Queues int `json:"writeQueueNums"`
	}
	if err := json.Unmarshal(r.body, &topic); err != nil {
		return fmt.Errorf("the broker at %s, describing %s: %w", t.broker, t.name, err)
	}
	if topic.Queues != 1 {
		return fmt.Errorf("%w: the topic %s at %s has %d queues, and must have one", config.ErrUnsafe, t.name, t.broker, topic.Queues)
	}
	return nil
}

// first returns the offset of the log's first message.
func (t *Topic) first(ctx context.Context) (int64, error) {
	first, err := t.offset(ctx, askMinOffset)
	return max(first, 0), err
}

// End returns the offset that the next message will get.
func (t *Topic) End(ctx context.Context) (int64, error) { return t.offset(ctx, askMaxOffset) }

func (t *Topic) offset(ctx context.Context, code int) (int64, error) {
	r, err := t.ask(ctx, code, map[string]string{"topic": t.name, "queueId": "0", "committed": "true"})
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(r.Fields["offset"], 10, 64)
}
