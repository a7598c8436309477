package rig

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/repeat"
)

var httpClient = &http.Client{
	Timeout: 30 * time.Second,
	// A server closes a spare connection that has sent nothing for 10 s, and a request that crossed that would be reset.
	Transport: &http.Transport{MaxIdleConnsPerHost: 1024, IdleConnTimeout: 5 * time.Second},
}

// Client calls the API as one candidate. It never repeats a request by itself.
type Client struct {
	// URL is the node that the next request goes to.
	URL     string
	Profile filing.Profile
	// Code is the activation code, and Token the current session.
	Code, Token string
}

// Problem is an answer other than 200.
type Problem struct {
	Status int    `json:"status"`
	Code   string `json:"code"`
	Body   string `json:"-"`
}

func (p *Problem) Error() string { return fmt.Sprintf("%d %s", p.Status, p.Body) }

// Status returns the HTTP status behind a Client's error: 200 for nil, and 0 for silence.
func Status(err error) int {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p.Status
	}
	if err != nil {
		return 0
	}
	return http.StatusOK
}

// Refused reports whether the request certainly changed nothing. After any other error nobody knows.
func Refused(err error) bool { return Status(err)/100 == 4 }

// Do sends body, unless nil, as JSON and reads a 200's JSON into answer, unless nil.
func (c *Client) Do(ctx context.Context, method, path string, body, answer any) error {
	var content []byte
	if body != nil {
		var err error
		if content, err = json.Marshal(body); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.URL+path, bytes.NewReader(content))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	if c.Token != "" {
		req.Header.Set("Authorization", "Bearer "+c.Token)
	}
	res, err := httpClient.Do(req)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	if content, err = io.ReadAll(res.Body); err != nil {
		return err
	}
	if res.StatusCode != http.StatusOK {
		p := &Problem{Body: string(content)}
		_ = json.Unmarshal(content, p) // a proxy's error is no JSON
		p.Status = res.StatusCode
		return p
	}
	if answer == nil {
		return nil
	}
	return json.Unmarshal(content, answer)
}

// Key stands for the candidate's stretched password. The server cannot tell how
// a key was made, so tests spare themselves Argon2id.
func (c *Client) Key() string {
	sum := sha256.Sum256([]byte(c.Profile.ExamNumber))
	return hex.EncodeToString(sum[:])
}

// Activate sets the password with the activation code, and starts a session.
func (c *Client) Activate(ctx context.Context) error {
	return c.startSession(ctx, "/api/v1/activation", map[string]string{"id_number": c.Profile.IDNumber, "code": c.Code, "key": c.Key()})
}

// SignIn starts a session.
func (c *Client) SignIn(ctx context.Context) error {
	return c.startSession(ctx, "/api/v1/session", map[string]string{"id_number": c.Profile.IDNumber, "key": c.Key()})
}

func (c *Client) startSession(ctx context.Context, path string, body any) error {
	var answer struct{ Token string }
	err := c.Do(ctx, http.MethodPost, path, body, &answer)
	if err == nil {
		c.Token = answer.Token
	}
	return err
}

// Form is a form as a read shows it.
type Form struct {
	Revision uint32          `json:"revision"`
	State    filing.State    `json:"state"`
	Choices  []filing.Choice `json:"choices"`
	// Unsettled is set while a later change is in doubt.
	Unsettled *Form `json:"unsettled"`
}

// Form reads the candidate's form in a batch.
func (c *Client) Form(ctx context.Context, batch string) (form Form, err error) {
	err = c.Do(ctx, http.MethodGet, "/api/v1/forms/"+batch, nil, &form)
	return form, err
}

// Save saves choices made from the base revision, and returns the new revision.
func (c *Client) Save(ctx context.Context, batch string, base uint32, choices []filing.Choice) (uint32, error) {
	var answer Form
	err := c.Do(ctx, http.MethodPut, "/api/v1/forms/"+batch, map[string]any{"base_revision": base, "choices": choices}, &answer)
	return answer.Revision, err
}

// Insist repeats a request until it is answered 200 or refused for good, as a
// candidate would while the site says "try again".
func Insist(ctx context.Context, request func(context.Context) error) (err error) {
	_ = repeat.Until(ctx, 50*time.Millisecond, Patience, func(ctx context.Context) error {
		if err = request(ctx); Refused(err) && Status(err) != http.StatusTooManyRequests {
			return nil
		}
		return err
	})
	return err
}

// Each calls fn for every client, many at once, and fails the test at the first error.
func Each(t testing.TB, clients []*Client, fn func(ctx context.Context, i int, c *Client) error) {
	t.Helper()
	calls, ctx := errgroup.WithContext(t.Context())
	calls.SetLimit(64)
	for i, c := range clients {
		calls.Go(func() error {
			if err := fn(ctx, i, c); err != nil {
				return fmt.Errorf("candidate %s: %w", c.Profile.ExamNumber, err)
			}
			return nil
		})
	}
	if err := calls.Wait(); err != nil {
		t.Fatal(err)
	}
}
