package export

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/result"
	"zhiyuan/internal/sheet"
	"zhiyuan/internal/sitetest"
)

// filed has two candidates who filed, with awkward names, and three who are in no export of forms.
func filed(t *testing.T, s *sitetest.Site) {
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	for n, name := range []string{"𠮷䶮·阿卜杜热合曼·买买提明", "=1+1", "弃", "影", "未"} {
		p := sitetest.Profile(n)
		p.Name, p.Shadow = name, name == "影"
		if person, choices := s.Register(p), [][]int{{2, 1}, {3}, {}, {1}, nil}[n]; choices != nil {
			admintest.Act(t, s, person, filing.Save, sitetest.Choices(choices...))
		}
	}
}

func TestJSONL(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		filed(t, s)
		path := filepath.Join(t.TempDir(), "forms.jsonl")
		_, err := Forms(t.Context(), admintest.Job(s), "benke", path, Options{})
		require.ErrorContains(t, err, "not sealed")

		r, err := Forms(t.Context(), admintest.Job(s), "benke", path, Options{Provisional: true})
		require.NoError(t, err)
		require.Equal(t, Report{Files: []string{path}, Candidates: 2}, r)
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		lines := strings.Split(strings.TrimSpace(string(text)), "\n")
		require.Len(t, lines, 2)
		var first result.Line
		require.NoError(t, json.Unmarshal([]byte(lines[0]), &first))
		require.Equal(t, sitetest.Choices(2, 1), first.Choices)
		require.True(t, first.Provisional)
	})
}

func TestTables(t *testing.T) {
	s := sitetest.Embedded(t)
	filed(t, s)
	for extension, formula := range map[string]string{".csv": "'=1+1", ".xlsx": "=1+1", ".dbf": "=1+1"} {
		path := filepath.Join(t.TempDir(), "forms"+extension)
		r, err := Forms(t.Context(), admintest.Job(s), "benke", path, Options{Provisional: true, Everyone: true})
		require.NoError(t, err)
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		book, err := sheet.OpenBytes(data, sheet.Upload)
		require.NoError(t, err)
		var rows []string
		require.NoError(t, book.Lines(func(l sheet.Line) error {
			var cells []string
			for i, c := range l.Cells {
				if i != 15 { // the time of saving
					cells = append(cells, c.Text)
				}
			}
			rows = append(rows, strings.Join(cells, ","))
			return nil
		}))
		require.Equal(t, []string{
			"27990000000000,𠮷䶮·阿卜杜热合曼·买买提明,benke,1,0002,01,002,001,,,,,是,已填报,1,临时",
			"27990000000000,𠮷䶮·阿卜杜热合曼·买买提明,benke,2,0001,01,002,001,,,,,是,已填报,1,临时",
			"27990000000001," + formula + ",benke,1,0003,01,002,001,,,,,是,已填报,1,临时",
			"27990000000002,弃,benke,,,,,,,,,,,已放弃,1,临时",
			"27990000000004,未,benke,,,,,,,,,,,未填报,0,临时",
		}, rows[1:], extension)
		if extension == ".dbf" {
			require.Equal(t, []map[string]string{{"考生号": "27990000000000", "姓名": "𠮷䶮·阿卜杜热合曼·买买提明"}}, admintest.ReadCSV(t, r.RareNamesFile))
		}
	}
}
