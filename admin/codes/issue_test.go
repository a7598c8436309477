package codes_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/codes"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sitetest"
	"zhiyuan/student"
)

func TestReissue(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		ctx, j, service, path := t.Context(), admintest.Job(s), student.New(s.Site), filepath.Join(t.TempDir(), "codes.csv")
		active, waiting := s.Register(sitetest.Profile(1)), s.Register(sitetest.Profile(2))
		_, err := service.Activate(ctx, active.IDNumber, active.Code, active.Key, ledger.Origin{})
		require.NoError(t, err)

		_, err = codes.Reissue(ctx, j, codes.Selection{}, path)
		require.ErrorContains(t, err, "--all")
		n, err := codes.Reissue(ctx, j, codes.Selection{Class: "1班"}, path)
		require.NoError(t, err)
		require.Equal(t, 1, n)
		_, err = service.SignIn(ctx, active.IDNumber, active.Key, ledger.Origin{})
		require.NoError(t, err, "a class's new cards leave passwords alone")
		_, err = service.Activate(ctx, waiting.IDNumber, waiting.Code, waiting.Key, ledger.Origin{})
		require.Error(t, err)
		_, err = service.Activate(ctx, waiting.IDNumber, admintest.ReadCSV(t, path)[0]["激活码"], waiting.Key, ledger.Origin{})
		require.NoError(t, err)

		_, err = codes.Reissue(ctx, j, codes.Selection{ExamNumbers: []string{active.ExamNumber}}, path)
		require.NoError(t, err)
		_, err = service.SignIn(ctx, active.IDNumber, active.Key, ledger.Origin{})
		require.Error(t, err)
	})
}

func TestCardsByClass(t *testing.T) {
	s, path := sitetest.Embedded(t), filepath.Join(t.TempDir(), "cards.html")
	s.Config.URL = "https://zhiyuan.example"
	other := sitetest.Profile(1)
	other.Class, other.Name = "2班", "<b>𠮷"
	people := []sitetest.Person{s.Register(sitetest.Profile(2)), s.Register(sitetest.Profile(3)), s.Register(other)}
	_, err := codes.Print(t.Context(), admintest.Job(s), codes.Selection{}, path)
	require.NoError(t, err)
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	classes := strings.Split(string(page), "<section>")[1:]
	require.Len(t, classes, 2)
	require.Equal(t, 3, strings.Count(string(page), s.Config.URL))
	require.Contains(t, classes[0], people[1].Code)
	require.Contains(t, classes[1], people[2].Code)
	require.Contains(t, classes[1], "&lt;b&gt;𠮷")
	require.NotContains(t, string(page), other.IDNumber)
}
