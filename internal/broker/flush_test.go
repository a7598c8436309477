//go:build stack

package broker_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/config"
	"zhiyuan/internal/sitetest"
)

// written returns how many bytes a server of the stack has sent to the disk.
func written(t *testing.T, server string) (bytes int) {
	t.Helper()
	record, err := os.ReadFile(filepath.Join(os.Getenv("ZHIYUAN_STACK"), "run", server))
	require.NoError(t, err)
	counters, err := os.ReadFile(filepath.Join("/proc", strings.Fields(string(record))[0], "io"))
	require.NoError(t, err)
	_, count, _ := strings.Cut(string(counters), "\nwrite_bytes:")
	_, err = fmt.Sscan(count, &bytes)
	require.NoError(t, err)
	return bytes
}

func TestAFlushWritesLittleMoreThanItsMessage(t *testing.T) {
	stack := sitetest.Stack(t)
	var cfg config.Config
	require.NoError(t, cfg.UseStack(stack))
	topic := broker.NewTopic(cfg.Cluster, "flushes", stack.Shards[0].Broker)
	require.NoError(t, topic.Prepare(t.Context()))
	sender, err := broker.NewSender(topic)
	require.NoError(t, err)
	defer sender.Close()
	message := make([]byte, 4000)
	rand.Read(message)
	require.Eventually(t, func() bool { return sender.Send(t.Context(), message) == nil }, time.Minute, 100*time.Millisecond)

	// The kernel's blocks would reach their full size within the first two megabytes.
	const sends = 1500
	before := written(t, "broker-0")
	for range sends {
		require.NoError(t, sender.Send(t.Context(), message))
	}
	require.Less(t, (written(t, "broker-0")-before)/sends, 100_000)
}
