package console

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/api"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
)

const (
	maxJobs = 4
	// A job that has not written its progress for jobSilence has died with its node.
	jobSilence = time.Minute
	// jobLifetime bounds how long files of codes and choices lie on the node.
	jobLifetime = 24 * time.Hour
)

// jobState is what a job has come to.
type jobState struct {
	// Status is running, done, refused (the file has errors), failed or interrupted.
	Status string `json:"status"`
	Step   string `json:"step,omitempty"`
	Done   int64  `json:"done"`
	Total  int64  `json:"total"`
	Error  string `json:"error,omitempty"`
	outcome
	Files []string `json:"files,omitempty"`
}

// outcome is an import's report, or another job's few figures.
type outcome struct {
	Report *intake.Report `json:"report,omitempty"`
	Facts  map[string]any `json:"facts,omitempty"`
}

// work does a job. What it leaves in the folder can be downloaded.
type work func(ctx context.Context, j job.Job, folder string) (outcome, error)

func (s *Service) jobsFolder() string { return job.Folder(s.site) }

func (s *Service) newFolder() (string, error) {
	folder := filepath.Join(s.jobsFolder(), rand.Text())
	return folder, os.MkdirAll(folder, 0o700)
}

// start runs work in the background, and answers with the job.
func (s *Service) start(c *call, kind, subject string, do work) error {
	return s.startIn(s.slots, c, kind, subject, do)
}

func (s *Service) startIn(slots chan struct{}, c *call, kind, subject string, do work) error {
	select {
	case slots <- struct{}{}:
	default:
		return errJobs
	}
	folder, err := s.newFolder()
	r := &running{
		db: s.site.DB, state: jobState{Status: "running"},
		row: records.Job{ID: filepath.Base(folder), Kind: kind, Subject: subject, Operator: c.account.Operator(), StartedAt: time.Now().UnixMicro()},
	}
	if err == nil {
		err = r.store(c.ctx)
	}
	if err != nil {
		<-slots
		return err
	}
	j, shown := s.job(c), jobOf(r.row)
	s.running.Go(func() {
		defer func() { <-slots }()
		r.run(s.jobs, j, folder, do)
	})
	return c.answer(shown)
}

type running struct {
	db    *records.DB
	row   records.Job
	mu    sync.Mutex
	state jobState
}

func (r *running) store(ctx context.Context) error {
	r.mu.Lock()
	state, err := json.Marshal(r.state)
	r.mu.Unlock()
	if err != nil {
		return err
	}
	r.row.BeatAt, r.row.State = time.Now().UnixMicro(), string(state)
	return r.db.PutJob(ctx, r.row)
}

func (r *running) run(ctx context.Context, j job.Job, folder string, do work) {
	j.Progress = func(step string, done, total int64) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.state.Step, r.state.Done, r.state.Total = step, done, total
	}
	beating, stop := context.WithCancel(ctx)
	var beats sync.WaitGroup
	beats.Go(func() {
		for repeat.Rest(beating, time.Second) {
			_ = r.store(ctx) // the next beat tries again
		}
	})
	result, err := guarded(ctx, j, folder, do)
	stop()
	beats.Wait()

	r.state = jobState{Status: "done", outcome: result}
	switch {
	case errors.Is(err, intake.ErrRefused):
		r.state.Status = "refused"
	case err != nil && ctx.Err() != nil:
		r.state.Status = "interrupted"
	case err != nil:
		r.state.Status, r.state.Error = "failed", err.Error()
	}
	files, _ := os.ReadDir(folder) // without it there is nothing to offer
	for _, f := range files {
		r.state.Files = append(r.state.Files, f.Name())
	}
	if err := repeat.Until(context.WithoutCancel(ctx), time.Second, 15*time.Second, r.store); err != nil {
		j.Site.Log.Error("a job's outcome was not stored", "kind", r.row.Kind, "status", r.state.Status, "error", err)
	}
}

// guarded keeps a file that makes a reader panic from ending a node that also serves candidates.
func guarded(ctx context.Context, j job.Job, folder string, do work) (result outcome, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the job stopped unexpectedly: %v", p)
		}
	}()
	return do(ctx, j, folder)
}

type shownJob struct {
	ID        string    `json:"id"`
	Kind      string    `json:"kind"`
	Subject   string    `json:"subject"`
	Operator  string    `json:"operator"`
	StartedAt time.Time `json:"started_at"`
	jobState
}

func jobOf(row records.Job) shownJob {
	j := shownJob{ID: row.ID, Kind: row.Kind, Subject: row.Subject, Operator: row.Operator, StartedAt: time.UnixMicro(row.StartedAt)}
	if json.Unmarshal([]byte(row.State), &j.jobState) != nil || j.Status == "running" && time.Since(time.UnixMicro(row.BeatAt)) > jobSilence {
		j.Status = "interrupted"
	}
	return j
}

func (s *Service) listJobs(c *call) error {
	rows, err := s.site.DB.Jobs(c.ctx, "", pageSize)
	if err != nil {
		return err
	}
	all := make([]shownJob, len(rows))
	for i, row := range rows {
		all[i] = jobOf(row)
		all[i].outcome = outcome{}
	}
	return c.answer(gin.H{"jobs": all})
}

func (s *Service) readJob(c *call) (shownJob, error) {
	rows, err := s.site.DB.Jobs(c.ctx, c.Param("id"), 1)
	if err != nil {
		return shownJob{}, err
	}
	if len(rows) == 0 {
		return shownJob{}, api.ErrNotFound
	}
	return jobOf(rows[0]), nil
}

func (s *Service) getJob(c *call) error {
	j, err := s.readJob(c)
	if err != nil {
		return err
	}
	return c.answer(j)
}

func (s *Service) getJobFile(c *call) error {
	j, err := s.readJob(c)
	if err != nil {
		return err
	}
	name := c.Param("name")
	if !slices.Contains(j.Files, name) {
		return errNoFile
	}
	if err := s.record(c, "download file", j.Kind, gin.H{"job": j.ID, "file": name}); err != nil {
		return err
	}
	return sendFile(c, filepath.Join(s.jobsFolder(), j.ID, name))
}

func (s *Service) forgetJobs() {
	repeat.Every(s.jobs, s.site.Log, "forgetting old jobs", 10*time.Minute, time.Minute, func(ctx context.Context) error {
		before := time.Now().Add(-jobLifetime)
		folders, _ := os.ReadDir(s.jobsFolder()) // there is none before the first job
		var errs []error
		for _, f := range folders {
			if info, err := f.Info(); err == nil && info.ModTime().Before(before) {
				errs = append(errs, os.RemoveAll(filepath.Join(s.jobsFolder(), f.Name())))
			}
		}
		return errors.Join(append(errs, s.site.DB.ForgetJobs(ctx, before.UnixMicro()))...)
	})
}
