// Package gateway hands text messages to the operator's SMS gateway, in a
// webhook that is signed as the Standard Webhooks specification describes.
package gateway

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"zhiyuan/internal/config"
)

// Timeout bounds one call.
const Timeout = 10 * time.Second

// Gateway is safe for concurrent use.
type Gateway struct {
	config config.Gateway
	site   string
	client *http.Client
}

// New returns nil for a site without a gateway.
func New(cfg config.Config) *Gateway {
	if cfg.Gateway.URL == "" {
		return nil
	}
	transport := &http.Transport{MaxIdleConnsPerHost: 64, IdleConnTimeout: 30 * time.Second, ForceAttemptHTTP2: true}
	return &Gateway{cfg.Gateway, cfg.Name, &http.Client{
		Transport: transport, Timeout: Timeout,
		// Phone numbers and codes go to the configured address and no other.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Send returns nil once the gateway has taken all the messages. Its errors quote
// neither the address nor the answer, which may hold a token or a phone number.
func (g *Gateway) Send(ctx context.Context, messages ...Message) error {
	type worded struct {
		Message
		Text string `json:"text"`
	}
	all := make([]worded, len(messages))
	for i, m := range messages {
		all[i] = worded{m, "【" + g.site + "】" + m.text()}
	}
	body, err := json.Marshal(map[string]any{"version": 1, "messages": all})
	if err != nil {
		return err
	}
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, g.config.URL, bytes.NewReader(body))
	if err != nil {
		return errors.New("gateway.url is not an address")
	}
	id, now := rand.Text(), strconv.FormatInt(time.Now().Unix(), 10)
	signature := hmac.New(sha256.New, []byte(g.config.Secret))
	signature.Write(append([]byte(id+"."+now+"."), body...))
	r.Header = http.Header{
		"Content-Type": {"application/json"}, "Webhook-Id": {id}, "Webhook-Timestamp": {now},
		"Webhook-Signature": {"v1," + base64.StdEncoding.EncodeToString(signature.Sum(nil))},
	}
	answer, err := g.client.Do(r)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("calling the SMS gateway: %w", failed.Err)
	}
	defer answer.Body.Close()
	_, _ = io.CopyN(io.Discard, answer.Body, 64<<10) // so that the connection is used again
	if answer.StatusCode/100 != 2 {
		return fmt.Errorf("the SMS gateway answered %d", answer.StatusCode)
	}
	return nil
}
