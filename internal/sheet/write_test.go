package sheet

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var testColumns = []Column{{"院校代码", "YXDH", 6, false}, {"专业名称", "ZYMC", 40, false}, {"计划数", "JHS", 5, true}}

func written(t testing.TB, name string, perFile int, rows ...[]string) (files [][]byte) {
	t.Helper()
	w, err := Create(filepath.Join(t.TempDir(), name), testColumns)
	if err != nil {
		t.Fatal(err)
	}
	w.perFile, w.room = perFile, perFile
	for _, row := range rows {
		if err := w.Write(row...); err != nil {
			t.Fatal(err)
		}
	}
	names, err := w.Commit()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	return files
}

func TestWrittenTablesReadBackAndSplit(t *testing.T) {
	for _, name := range []string{"a.csv", "a.XLSX", "a.dbf"} {
		var got []string
		files := written(t, name, 2, []string{"0001", "王𠮷·䶮", "12"}, []string{"5E1", `a"<&,_x0041_`, ""}, []string{"0G", "", "3"})
		for _, data := range files {
			rows, _, err := readAll(data, Options{})
			if err != nil {
				t.Fatal(name, err)
			}
			got = append(got, rows...)
		}
		if want := []string{"0001|王𠮷·䶮|12", `5E1|a"<&,_x0041_|0`, "0G||3"}; len(files) != 2 || !slices.Equal(got, want) {
			t.Errorf("%s: %d files with %q", name, len(files), got)
		}
	}
}

func TestCSVHasNoCellThatWouldRun(t *testing.T) {
	text := string(written(t, "a.csv", 9, []string{"=1+1", "@SUM(A1)", "-2+3"})[0])
	if !strings.HasSuffix(text, `"'=1+1","'@SUM(A1)","'-2+3"`+"\r\n") {
		t.Errorf("got %q", text)
	}
}

func TestDBFNeverCutsAValue(t *testing.T) {
	dir := t.TempDir()
	w, err := Create(filepath.Join(dir, "a.dbf"), testColumns)
	if err != nil {
		t.Fatal(err)
	}
	if err := w.Write("1234567", "", ""); err == nil {
		t.Error("seven bytes went into six")
	}
	w.Discard()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
