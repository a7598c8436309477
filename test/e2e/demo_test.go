package e2e_test

import (
	"errors"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/keys"
	"zhiyuan/test/rig"
)

var (
	printedPassword = regexp.MustCompile(`(?m)^  (\d{17}[\dX])  ([a-z]\S+)`)
	printedCode     = regexp.MustCompile(`(?m)^  (\d{17}[\dX])  (\w{4}-\w{4}-\w{4})`)
)

func TestEmbeddedDemo(t *testing.T) { demoWorks(t) }

func demoWorks(t *testing.T, flags ...string) *rig.Process {
	site := rig.Empty(t)
	demo := site.Process(append([]string{"demo", "--data", "."}, flags...)...)
	demo.Launch()
	rig.Eventually(t, "seeding to begin", func() error {
		if demo.Running() && !strings.Contains(demo.Output(), "Inventing") {
			return errors.New(demo.Output())
		}
		return nil
	})
	demo.Kill()
	demo.Start()

	welcome := demo.Output()
	passwords, codes := printedPassword.FindAllStringSubmatch(welcome, -1), printedCode.FindAllStringSubmatch(welcome, -1)
	if len(passwords) == 0 || len(codes) == 0 || !strings.Contains(welcome, demo.URL) || !strings.Contains(welcome, "invented") {
		t.Fatalf("the demo printed:\n%s", welcome)
	}
	ring, err := keys.Load(filepath.Join(site.Dir, "keys.json"))
	must(t, err)
	var session struct{ Token string }
	guest := &rig.Client{URL: demo.URL}
	must(t, guest.Do(t.Context(), http.MethodPost, "/api/v1/session",
		map[string]any{"id_number": passwords[0][1], "key": ring.StretchPassword(passwords[0][2], passwords[0][1])}, &session))
	guest.Token = session.Token
	before, err := guest.Form(t.Context(), invent.GroupsBatch)
	must(t, err)
	slices.Reverse(before.Choices)
	revision, err := guest.Save(t.Context(), invent.GroupsBatch, before.Revision, before.Choices)
	must(t, err)
	newcomer := &rig.Client{URL: demo.URL, Profile: filing.Profile{IDNumber: codes[0][1]}, Code: codes[0][2]}
	must(t, newcomer.Activate(t.Context()))

	demo.Stop()
	demo.Start()
	after, err := guest.Form(t.Context(), invent.GroupsBatch)
	must(t, err)
	if after.Revision != revision || len(after.Choices) < 2 || !slices.EqualFunc(after.Choices, before.Choices, filing.Choice.Equal) {
		t.Errorf("after a restart the form is %+v, want revision %d of %v", after, revision, before.Choices)
	}
	again := strings.TrimPrefix(demo.Output(), welcome)
	if strings.Contains(again, newcomer.Code) || len(printedCode.FindAllString(again, -1)) != len(codes) {
		t.Errorf("with %s spent, the demo printed:\n%s", newcomer.Code, again)
	}
	if filed := len(site.Export(invent.GroupsBatch)); filed < 1000 {
		t.Errorf("only %d invented candidates have filed", filed)
	}
	return demo
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
