//go:build stack

package broker_test

import (
	"encoding/binary"
	"errors"
	"io"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/config"
	"zhiyuan/internal/sitetest"
)

// set changes a running broker's setting, as mqadmin would.
func set(t *testing.T, addr, setting string) {
	t.Helper()
	conn, err := new(net.Dialer).Dial("tcp", addr)
	require.NoError(t, err)
	defer conn.Close()
	const header = `{"code":25,"language":"GO","version":317,"opaque":1,"flag":0}`
	frame := binary.BigEndian.AppendUint32(nil, uint32(4+len(header)+len(setting)))
	_, err = conn.Write(append(binary.BigEndian.AppendUint32(frame, uint32(len(header))), header+setting...))
	require.NoError(t, err)
	_, err = io.ReadFull(conn, frame)
	require.NoError(t, err)
}

func TestABrokerThatDoesNotFlushIsRefused(t *testing.T) {
	stack := sitetest.Stack(t)
	addr := stack.Shards[0].Broker
	set(t, addr, "flushDiskType=ASYNC_FLUSH")
	defer set(t, addr, "flushDiskType=SYNC_FLUSH")

	s := sitetest.Create(t, stack)
	err := s.Cluster.CheckSettings(t.Context())
	require.ErrorIs(t, err, config.ErrUnsafe)
	require.ErrorContains(t, err, addr+" has flushDiskType=ASYNC_FLUSH")
}

func TestAMessageThatAnotherBrokerTookIsNotConfirmed(t *testing.T) {
	stack := sitetest.Stack(t)
	var cfg config.Config
	require.NoError(t, cfg.UseStack(stack))
	topics := []*broker.Topic{broker.NewTopic(cfg.Cluster, "twin", stack.Shards[0].Broker), broker.NewTopic(cfg.Cluster, "twin", stack.Shards[1].Broker)}
	for _, topic := range topics {
		require.NoError(t, topic.Prepare(t.Context()))
		defer topic.Close()
	}

	var confirmed int64
	for refused := false; !refused; {
		// A new sender asks the name server again, which may not have heard from both brokers yet.
		sender, err := broker.NewSender(topics[0])
		require.NoError(t, err)
		for range 4 {
			if err := sender.Send(t.Context(), []byte("message")); err == nil {
				confirmed++
			} else {
				refused = refused || errors.Is(err, config.ErrUnsafe)
			}
		}
		require.NoError(t, sender.Close())
		require.Less(t, confirmed, int64(1000), "nothing is ever refused")
	}
	require.Eventually(t, func() bool {
		end, err := topics[0].End(t.Context())
		return err == nil && end == confirmed
	}, time.Minute, 10*time.Millisecond, "exactly the confirmed messages are in the shard's log")
}
