package student_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api/apitest"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/sitetest"
)

func TestKeysRotateUnderRunningNodes(t *testing.T) {
	old := sitetest.Embedded(t)
	old.PutBatch(sitetest.Batch(), sitetest.Rows())
	first, p := candidate(t, old, 1)
	waiting := old.Register(sitetest.Profile(2))
	save(first, 0, sitetest.Choices(1)).OK(nil)
	receipts := []object{receiptOf(first, "1")}
	on := func(s *sitetest.Site, c apitest.Client) apitest.Client {
		c.Handler = newRouter(t, s)
		return c
	}

	_, err := keys.Promote(old.Config.Keys)
	require.ErrorContains(t, err, "rotate first")
	_, err = keys.Rotate(old.Config.Keys)
	require.NoError(t, err)
	_, err = keys.Rotate(old.Config.Keys)
	require.ErrorContains(t, err, "promote them first")
	staged := sitetest.Open(t, old.Path)
	c := enter(visitor(t, staged), "session", signIn(p))
	save(c, 1, sitetest.Choices(2)).OK(nil)
	assert.EqualValues(t, 2, readForm(on(old, c)).Revision, "a node that has not been restarted reads all that a staged one makes")

	_, err = keys.Promote(old.Config.Keys)
	require.NoError(t, err)
	promoted := sitetest.Open(t, old.Path)
	assert.EqualValues(t, 2, promoted.Keys.EntryKey())
	save(on(promoted, c), 2, sitetest.Choices(3)).OK(nil) // an old token, an old ciphertext and an old entry
	c = enter(visitor(t, promoted), "session", signIn(p)) // an old credential
	enter(c, "activation", activation(waiting))           // an old code
	receipts = append(receipts, receiptOf(c, "3"))
	for _, s := range []*sitetest.Site{staged, promoted} {
		require.NoError(t, s.DB.KnowsEveryKey(t.Context()))
		assert.EqualValues(t, 3, readForm(on(s, c)).Revision)
		on(s, c).Do(http.MethodGet, "/api/v1/history", nil).OK(nil)
		for _, r := range receipts {
			on(s, c).Do(http.MethodPost, "/api/v1/receipts/check", r).OK(nil)
		}
	}
	assert.ErrorContains(t, old.DB.KnowsEveryKey(t.Context()), "restart it")
}

func receiptOf(c apitest.Client, revision string) (r object) {
	c.T.Helper()
	c.Do(http.MethodGet, benke+"/revisions/"+revision+"/receipt", nil).OK(&r)
	return object{"text": r["text"]}
}
