package console

import (
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sheet"
)

var stateNames = map[search.State]string{
	search.NotActivated: "未激活", search.NothingToFile: "无需填报", search.NotSaved: "未保存", search.Saved: "已保存",
	search.Confirmed: "已确认", search.Abandoned: "已放弃", search.Attention: "需处理", search.Unknown: "暂时未知",
	search.Finished: "已完成", search.Unfinished: "尚未完成",
}

var downloadColumns = []sheet.Column{
	{Name: "考生号", Width: 18}, {Name: "姓名", Width: 12}, {Name: "区县", Width: 12}, {Name: "学校", Width: 24},
	{Name: "班级", Width: 12}, {Name: "状态", Width: 12}, {Name: "数据截至", Width: 20},
}

// errCounting stands in for an empty sheet, which would say that nobody is left to chase.
var errCounting = &api.Problem{Status: http.StatusConflict, Code: "counting", Detail: "the candidates are still being counted; try again shortly"}

// spreadsheetRows is as many as a spreadsheet opens. A longer list comes as CSV.
const spreadsheetRows = 1_000_000

// downloadCandidates writes a whole list. Its states are the projection's, so each row says how fresh it is.
func (s *Service) downloadCandidates(c *call) error {
	q, err := c.query()
	if err != nil {
		return err
	}
	q.After, q.Limit = "", 5000
	found, err := s.finder.Find(c.ctx, q)
	if err != nil {
		return err
	}
	if found.Counting && len(found.Rows) == 0 {
		return errCounting
	}
	detail := gin.H{"place": q.Place, "states": q.States, "searched": q.Text != "", "rows": found.Total}
	if err := s.record(c, "download list", c.batch.Code, detail); err != nil {
		return err
	}
	folder, err := s.newFolder()
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, c.batch.Code+".xlsx")
	if found.Total == nil || *found.Total > spreadsheetRows {
		path = filepath.Join(folder, c.batch.Code+".csv")
	}
	w, err := sheet.Create(path, downloadColumns)
	if err != nil {
		return err
	}
	defer w.Discard()
	takeTime(c)
	for {
		asOf := s.asOf(c.ctx, found.AsOf).In(filing.China).Format(time.DateTime)
		for _, r := range found.Rows {
			if err := w.Write(r.ExamNumber, r.Name, r.Place[0], r.Place[1], r.Place[2], stateNames[r.State], asOf); err != nil {
				return err
			}
		}
		if q.After = found.Next; q.After == "" {
			break
		}
		if found, err = s.finder.Find(c.ctx, q); err != nil {
			return err
		}
	}
	if _, err := w.Commit(); err != nil {
		return err
	}
	return sendFile(c, path)
}

// takeTime lifts the server's limits, which are those of a form, for a request that carries a large file.
func takeTime(c *call) {
	control, until := http.NewResponseController(c.Writer), time.Now().Add(time.Hour)
	_, _ = control.SetReadDeadline(until), control.SetWriteDeadline(until) // a recorder has no deadlines
}

func sendFile(c *call, path string) error {
	file, err := os.Open(path)
	if os.IsNotExist(err) {
		return errNoFile
	} else if err != nil {
		return err
	}
	defer file.Close()
	takeTime(c)
	c.Header("Content-Type", "application/octet-stream")
	c.Header("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filepath.Base(path)}))
	http.ServeContent(c.Writer, c.Request, "", time.Time{}, file)
	return nil
}
