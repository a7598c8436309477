//go:build stack

// Package secured_test runs a site on servers that have passwords, as a real one does.
package secured_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/config"
	"zhiyuan/internal/doctor"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

type round struct {
	*testing.T
	stack    *rig.Stack
	site     *rig.Site
	config   config.Config
	clients  []*rig.Client
	forms    *invent.Forms
	revision uint32
}

func TestASiteOnServersWithPasswords(t *testing.T) {
	r := &round{T: t, stack: rig.SecuredStack(t, "mysql", "namesrv", "elasticsearch", "redis-0", "redis-1", "broker-0", "broker-1")}
	r.site = rig.NewSite(t, "--stack", r.stack.Addresses())
	var err error
	r.config, err = config.AsWritten(filepath.Join(r.site.Dir, "zhiyuan.yaml"))
	require.NoError(t, err)

	node := r.site.Serve()
	r.forms = rig.Province.Forms(r.site.ImportBatch(invent.GroupsBatch, 100))
	r.clients = r.site.ImportCandidates(40, node)
	rig.Each(t, r.clients, func(ctx context.Context, _ int, c *rig.Client) error { return rig.Insist(ctx, c.Activate) })
	r.everybodySaves()
	require.Contains(t, string(r.site.Run("reindex")), "a new search index is in use")
	require.Empty(t, r.troubles())

	r.serversRefuseOtherPasswords()
	r.brokerRefusesOtherSecrets()
	r.shardIsRemovedWithoutItsRedis()
	r.shardGetsOtherServers()
	r.backupIsRestored()

	node.Stop()
	r.holdsNoPassword(node.Output())
}

// everybodySaves also shows that nobody has lost the revision before.
func (r *round) everybodySaves() {
	rig.Each(r, r.clients, func(ctx context.Context, _ int, c *rig.Client) error {
		return rig.Insist(ctx, func(ctx context.Context) error {
			if err := c.SignIn(ctx); err != nil {
				return err
			}
			_, err := c.Save(ctx, invent.GroupsBatch, r.revision, r.forms.Full(&c.Profile, int(r.revision)+1))
			return err
		})
	})
	r.revision++
	r.exportsTheLastSaves(r.site)
}

func (r *round) exportsTheLastSaves(site *rig.Site) {
	exported := site.Export(invent.GroupsBatch)
	for _, c := range r.clients {
		form := exported[c.Profile.ExamNumber]
		require.Equal(r, r.revision, form.Revision)
		require.True(r, slices.EqualFunc(form.Choices, r.forms.Full(&c.Profile, int(r.revision)), filing.Choice.Equal))
	}
}

func (r *round) holdsNoPassword(text string) {
	passwords, err := os.ReadFile(filepath.Join(r.stack.Dir, "config", "passwords"))
	require.NoError(r, err)
	for line := range strings.FieldsSeq(string(passwords)) {
		_, password, _ := strings.Cut(line, "=")
		assert.NotContains(r, text, password)
	}
}

// troubles returns what the doctor finds under these settings, apart from this machine's disk and memory.
func (r *round) troubles(env ...string) map[string]string {
	cmd := r.site.Command("doctor", "--json")
	cmd.Env = append(cmd.Env, env...)
	out, failed := cmd.Output()
	r.holdsNoPassword(string(out))
	var report doctor.Report
	require.NoError(r, json.Unmarshal(out, &report))
	assert.Equal(r, report.Count(doctor.Failure) > 0, failed != nil)
	found := map[string]string{}
	for _, c := range report {
		if c.Verdict != doctor.OK && !strings.HasSuffix(c.Name, "disk") {
			found[c.Name] = c.Found
		}
	}
	return found
}

func (r *round) serversRefuseOtherPasswords() {
	_, mysql, _ := strings.Cut(r.config.MySQL, "@")
	_, elasticsearch, _ := strings.Cut(r.config.Elasticsearch, "@")
	wrong := r.troubles("ZHIYUAN_MYSQL=zhiyuan:wrong@"+mysql, "ZHIYUAN_ELASTICSEARCH=http://zhiyuan:wrong@"+elasticsearch,
		"ZHIYUAN_CLUSTER_REDIS_PASSWORD=wrong", "ZHIYUAN_CLUSTER_BROKER_SECRET=wrong")

	bare := r.config
	bare.MySQL, bare.Elasticsearch = "root@"+mysql, "http://"+elasticsearch
	bare.Cluster = config.Cluster{Namespace: bare.Cluster.Namespace, NameServers: bare.Cluster.NameServers, Shards: bare.Cluster.Shards}
	require.NoError(r, bare.Save(filepath.Join(r.site.Dir, "bare.yaml")))
	for _, found := range []map[string]string{wrong, r.troubles("ZHIYUAN_CONFIG=bare.yaml")} {
		assert.Contains(r, found["database"], "Access denied")
		assert.Contains(r, found["elasticsearch"], "401")
		assert.Regexp(r, "WRONGPASS|NOAUTH", found["shard-0 redis"])
		assert.Contains(r, found["shard-0 broker"], "code 16")
	}
}

// The doctor asks the broker itself, but saves go through the client library.
func (r *round) brokerRefusesOtherSecrets() {
	cluster, shard := r.config.Cluster, r.config.Cluster.Shards[0]
	for _, account := range [][2]string{{cluster.BrokerUser, "wrong"}, {"", ""}} {
		cluster.BrokerUser, cluster.BrokerSecret = account[0], account[1]
		sender, err := broker.NewSender(broker.NewTopic(cluster, shard.Name, shard.Broker))
		require.NoError(r, err)
		assert.Regexp(r, "(?i)code: 16", sender.Send(r.Context(), []byte("not from the site")))
		require.NoError(r, sender.Close())
	}
}

func (r *round) refused(cause string, args ...string) {
	out, err := r.site.Command(args...).CombinedOutput()
	require.Error(r, err, "%s", out)
	require.Contains(r, string(out), cause)
}

func (r *round) shardIsRemovedWithoutItsRedis() {
	r.refused("is not switched off", "shard", "remove", "shard-1", "--off")
	r.stack.Kill("redis-1")
	found := r.troubles()
	assert.Contains(r, found["shard-1 redis"], "refused")
	assert.Contains(r, found["slots"], "512 of 1024")
	r.refused("pass --off", "shard", "remove", "shard-1")
	r.site.Run("shard", "remove", "shard-1", "--off")
	r.everybodySaves()
	require.Empty(r, r.troubles())
}

// The last shard takes over the servers that the other has left, one at a time.
func (r *round) shardGetsOtherServers() {
	old, spare := r.config.Cluster.Shards[0], r.config.Cluster.Shards[1]
	r.stack.Start("redis-1")
	for _, step := range []struct{ gone, broker string }{{"redis-0", old.Broker}, {"broker-0", spare.Broker}} {
		replace := []string{"shard", "add", old.Name, "--redis", spare.Redis, "--broker", step.broker, "--replace"}
		r.refused("is not switched off", replace...)
		r.stack.Kill(step.gone)
		r.site.Run(replace...)
		r.everybodySaves()
	}
	require.Contains(r, string(r.site.Run("reconcile", "--json")), `"drift":0`)
	require.Empty(r, r.troubles())
}

// A restore needs more of MySQL's account than a node does.
func (r *round) backupIsRestored() {
	r.site.Run("backup", "backup")
	addresses, err := os.ReadFile(r.stack.Addresses())
	require.NoError(r, err)
	left := slices.DeleteFunc(slices.Collect(strings.Lines(string(addresses))), func(line string) bool { return strings.Contains(line, "shard-0") })
	require.NoError(r, os.WriteFile(filepath.Join(r.site.Dir, "left.yaml"), []byte(strings.Join(left, "")), 0o600))
	restored := rig.Empty(r.T)
	r.site.Run("restore", "backup", "--into", restored.Dir, "--stack", "left.yaml")
	r.exportsTheLastSaves(restored)
}
