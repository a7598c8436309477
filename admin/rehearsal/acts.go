package rehearsal

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
)

// Act is one kind of request.
type Act int

// The acts.
const (
	SignIn Act = iota
	Home
	Search
	Read
	Save
	acts
)

func (a Act) String() string { return [...]string{"sign-in", "home", "search", "read", "save"}[a] }

// Mix gives each act its share of a hundred requests.
type Mix [acts]int

var (
	// On an ordinary day people look around. Near the deadline they save, and read what they saved.
	ordinaryMix = Mix{SignIn: 5, Home: 10, Search: 45, Read: 20, Save: 20}
	deadlineMix = Mix{SignIn: 10, Home: 10, Search: 15, Read: 25, Save: 40}
)

func (m Mix) draw() Act {
	n := rand.IntN(100)
	for act, share := range m {
		if n -= share; n < 0 {
			return Act(act)
		}
	}
	return Save
}

func (c *Crowd) perform(ctx context.Context, s *shadow, act Act) answer {
	var a answer
	switch act {
	case SignIn:
		return c.enter(ctx, s, "/session", fmt.Appendf(nil, `{"id_number":%q,"key":%q}`, s.name, c.key))
	case Home:
		a = c.wire.do(ctx, http.MethodGet, "/batches", s.token, false)
	case Search:
		a = c.wire.do(ctx, http.MethodGet, "/plans/"+c.batch.Code+"?q="+s.role.search, s.token, false)
	case Read:
		a = c.wire.do(ctx, http.MethodGet, c.formPath, s.token, false)
	default:
		a = c.save(ctx, s)
	}
	if a.status == http.StatusUnauthorized {
		s.token = ""
	}
	return a
}

func (c *Crowd) enter(ctx context.Context, s *shadow, path string, body []byte) answer {
	a := c.wire.do(ctx, http.MethodPost, path, "", true, body)
	var session struct{ Token string }
	if a.status == http.StatusOK && json.Unmarshal(a.body, &session) != nil {
		return answer{body: []byte("what answers there is not Zhiyuan")}
	}
	if !a.refused() {
		s.token = session.Token
	}
	return a
}

func (c *Crowd) save(ctx context.Context, s *shadow) answer {
	a := c.wire.do(ctx, http.MethodPut, c.formPath, s.token, true,
		fmt.Appendf(nil, `{"base_revision":%d,"choices":`, s.saved), s.role.encoded[draftOf(s.saved+1)], []byte("}"))
	if a.status == http.StatusOK {
		s.saved++
	}
	return a
}
