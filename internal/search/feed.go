package search

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/bytedance/sonic"
	"github.com/elastic/go-elasticsearch/v9/esapi"

	"zhiyuan/internal/records"
)

const (
	feedSize = 5000
	// sentSetting holds the newest version that was ever sent. An index that
	// is beyond it was fed from a database that has since been restored.
	sentSetting = records.IndexSettings + "sent"
	// lineSetting names this database's indexes. A copy of the database gets another.
	lineSetting = records.IndexSettings + "line"
	bookmarkID  = "~bookmark"
)

// bookmark says how far an index has come. It is kept in the index, so the two are lost or restored together.
type bookmark struct {
	Generation string `json:"generation"`
	Version    int64  `json:"version"`
	// Writer is an alias of this index alone. Writing through it cannot create an index that has been deleted.
	Writer string `json:"writer"`
}

// bookmark returns errMissing unless the index in use is a copy of these listings.
func (x *Index) bookmark(ctx context.Context) (bookmark, error) {
	var answer struct {
		Source bookmark `json:"_source"`
	}
	// Not in real time: what it marks must be searchable.
	if err := x.do(ctx, esapi.GetRequest{Index: x.alias, DocumentID: bookmarkID, Realtime: new(false)}, &answer); err != nil {
		return bookmark{}, err
	}
	p, err := readPosition(ctx, x.db)
	sent, unread := x.sent(ctx)
	line, unnamed := x.db.Setting(ctx, lineSetting)
	if err = errors.Join(err, unread, unnamed); err == nil && (answer.Source.Generation != p.Generation+line || answer.Source.Version > sent) {
		err = errMissing
	}
	return answer.Source, err
}

func (x *Index) sent(ctx context.Context) (int64, error) {
	text, err := x.db.Setting(ctx, sentSetting)
	if text == "" {
		return 0, err
	}
	return strconv.ParseInt(text, 10, 64)
}

// AsOf returns the time up to which every listing is in the index.
func (x *Index) AsOf(ctx context.Context) (time.Time, error) {
	b, err := x.bookmark(ctx)
	if err != nil {
		return time.Time{}, err
	}
	waiting, err := x.db.ListingsSince(ctx, b.Version, 1)
	if len(waiting) == 0 {
		return time.Now(), err
	}
	return time.UnixMicro(waiting[0].Version), nil
}

// Feed sends the index all that it lacks, and builds it anew if it is gone or is another database's.
func (x *Index) Feed(ctx context.Context) error {
	b, err := x.bookmark(ctx)
	if errors.Is(err, errMissing) {
		return x.Rebuild(ctx, func(int) {})
	} else if err != nil {
		return err
	}
	return x.fill(ctx, b, func(int) {})
}

// Rebuild fills a new index while the old one answers, and then puts it in its place.
func (x *Index) Rebuild(ctx context.Context, progress func(rows int)) error {
	p, err := readPosition(ctx, x.db)
	if err != nil || p.Generation == "" {
		return err
	}
	line, err := x.db.SettingOr(ctx, lineSetting, rand.Text())
	if err != nil {
		return err
	}
	name := x.alias + "." + strings.ToLower(rand.Text()[:8])
	b := bookmark{Generation: p.Generation + line, Writer: name + ".writer"}
	err = x.do(ctx, esapi.IndicesCreateRequest{Index: name, Body: jsonBody(object{
		"settings": object{"number_of_shards": 1, "auto_expand_replicas": "0-1"},
		"mappings": json.RawMessage(mapping), "aliases": object{b.Writer: object{}},
	})}, nil)
	if err != nil {
		return err
	}
	if err = x.mark(ctx, b, true); err == nil {
		err = x.fill(ctx, b, progress)
	}
	var all []string
	if err == nil {
		all, err = x.Names(ctx)
	}
	if err != nil {
		// What this leaves behind, the next rebuild removes.
		_ = x.do(ctx, esapi.IndicesDeleteRequest{Index: []string{name}}, nil)
		return err
	}
	actions := []object{{"add": object{"index": name, "alias": x.alias}}}
	for _, other := range all {
		if other != name {
			actions = append(actions, object{"remove_index": object{"index": other}})
		}
	}
	return x.do(ctx, esapi.IndicesUpdateAliasesRequest{Body: jsonBody(object{"actions": actions})}, nil)
}

func (x *Index) fill(ctx context.Context, b bookmark, progress func(rows int)) error {
	for done := 0; ; {
		rows, err := x.db.ListingsSince(ctx, b.Version, feedSize)
		if err != nil || len(rows) == 0 && done == 0 {
			return err
		}
		if len(rows) > 0 {
			b.Version = rows[len(rows)-1].Version
			if err := x.db.Write(ctx, func(tx *records.Tx) error { return tx.Raise(sentSetting, b.Version) }); err != nil {
				return err
			}
			if err := x.send(ctx, b.Writer, rows); err != nil {
				return err
			}
		}
		last := len(rows) < feedSize
		if err := x.mark(ctx, b, last); err != nil || last {
			return err
		}
		done += len(rows)
		progress(done)
	}
}

func (x *Index) send(ctx context.Context, writer string, rows []records.Listing) error {
	var body bytes.Buffer
	for _, l := range rows {
		if err := addToBulk(&body, l.ExamNumber, l.Version, documentOf(l)); err != nil {
			return err
		}
	}
	return x.bulk(ctx, writer, &body, false)
}

func (x *Index) mark(ctx context.Context, b bookmark, refresh bool) error {
	var body bytes.Buffer
	if err := addToBulk(&body, bookmarkID, b.Version, b); err != nil {
		return err
	}
	return x.bulk(ctx, b.Writer, &body, refresh)
}

// addToBulk gives each document its version, so that a slower feeder cannot put an older one back.
func addToBulk(body *bytes.Buffer, id string, version int64, doc any) error {
	lines := sonic.ConfigDefault.NewEncoder(body)
	return errors.Join(lines.Encode(object{"index": object{"_id": id, "version": version, "version_type": "external_gte"}}), lines.Encode(doc))
}

func (x *Index) bulk(ctx context.Context, writer string, body *bytes.Buffer, refresh bool) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	var answer struct {
		Items []map[string]struct {
			Status int `json:"status"`
			Error  struct {
				Type string `json:"type"`
			} `json:"error"`
		} `json:"items"`
	}
	err := x.do(ctx, esapi.BulkRequest{
		Index: writer, Body: body, RequireAlias: new(true), Refresh: strconv.FormatBool(refresh),
		FilterPath: []string{"items.*.status", "items.*.error.type"},
	}, &answer)
	for _, item := range answer.Items {
		if outcome := item["index"]; outcome.Status >= http.StatusMultipleChoices && outcome.Status != http.StatusConflict {
			return fmt.Errorf("the search index refused a row: %s", outcome.Error.Type)
		}
	}
	return err
}
