//go:build stack

package e2e_test

import (
	"testing"

	"zhiyuan/test/rig"
)

func TestShardedKeepsAcknowledgedForms(t *testing.T) {
	keepsAcknowledgedForms(t, rig.NewSite(t, "--stack", rig.OpenStack(t).Addresses()))
}

func TestShardedDemo(t *testing.T) { demoWorks(t, "--stack", rig.OpenStack(t).Addresses()) }
