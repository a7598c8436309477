package nginx

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sitetest"
)

func TestEveryTokenLeadsToItsShardsPool(t *testing.T) {
	ring, l := sitetest.Embedded(t).Keys, Layout{Nodes: strings.Fields("a:1 b:1 c:1 d:1 e:1 f:1 g:1")}
	for slot := range l.Shards {
		l.Shards[slot] = fmt.Sprint("shard-", slot*slot/7%6)
	}
	pools := l.pools()
	require.Len(t, pools, 3)
	for _, p := range pools {
		assert.GreaterOrEqual(t, len(p.Nodes), 2)
		pattern := regexp.MustCompile(strings.Join(p.Tokens, "|"))
		for slot, shard := range l.Shards {
			first, last := ledger.Slot(slot).Candidates()
			for _, c := range []ledger.Candidate{first, last} {
				token := ring.SignToken(keys.NewToken(c, time.Now()))
				require.Equal(t, strings.Contains(strings.Join(p.Shards, " "), shard), pattern.MatchString(token), "slot %d", slot)
			}
		}
	}
}

func TestTheExampleIsWhatTheCommandWrites(t *testing.T) {
	var written strings.Builder
	l := Layout{Nodes: []string{"10.0.0.21:8080", "10.0.0.22:8080"}, Consoles: []string{"10.0.0.31:8080"}}
	require.NoError(t, l.WriteUpstreams(&written))
	example, err := os.ReadFile("../../deploy/nginx/upstreams.conf")
	require.NoError(t, err)
	assert.Equal(t, written.String(), string(example))

	l.Nodes = []string{"http://a:1;"}
	assert.ErrorContains(t, l.WriteUpstreams(&written), "HOST:PORT")
}
