package search

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bytedance/sonic"
	"github.com/elastic/elastic-transport-go/v8/elastictransport"
	"github.com/elastic/go-elasticsearch/v9/esapi"

	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// Index is the copy of the listings in Elasticsearch. Searches go to an alias, so that it can be rebuilt beside itself.
type Index struct {
	db        *records.DB
	transport *elastictransport.Client
	alias     string
}

// OpenIndex returns nil for a site without Elasticsearch.
func OpenIndex(s *site.Site) (*Index, error) {
	if s.Config.Elasticsearch == "" {
		return nil, nil
	}
	address, err := url.Parse(s.Config.Elasticsearch)
	if err != nil || address.Host == "" {
		return nil, errors.New("elasticsearch must be a URL, such as https://user:password@host:9200")
	}
	// Only a server that asks for a pause is tried again: a rebuild of minutes must outlast that, and a page has its own patience.
	transport, err := elastictransport.NewClient(
		elastictransport.WithURLs(address), elastictransport.WithRetry(7, http.StatusTooManyRequests),
		elastictransport.WithRetryOnError(func(*http.Request, error) bool { return false }),
		elastictransport.WithRetryBackoff(func(attempt int) time.Duration { return 100 * time.Millisecond << attempt }),
	)
	return &Index{s.DB, transport, cmp.Or(s.Config.Cluster.Namespace, "zhiyuan_"+s.Keys.Fingerprint()) + ".candidates"}, err
}

type object = map[string]any

func jsonBody(v any) io.Reader {
	text, _ := sonic.Marshal(v) // maps, strings and numbers always encode
	return bytes.NewReader(text)
}

var errMissing = errors.New("the search index has not been built")

// do sends a request, and decodes its answer unless that is nil.
func (x *Index) do(ctx context.Context, request esapi.Request, answer any) error {
	response, err := request.Do(ctx, x.transport)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return err
	case response.StatusCode == http.StatusNotFound:
		return errMissing
	case response.IsError():
		return fmt.Errorf("Elasticsearch answered %d: %.300s", response.StatusCode, text) //nolint:staticcheck // a name
	case answer == nil:
		return nil
	}
	return sonic.Unmarshal(text, answer)
}

// The mapping needs no analysis module, so it works on every build of Elasticsearch.
const mapping = `{"dynamic": false, "_source": {"excludes": ["terms", "grams"]}, "properties": {
	"exam_number": {"type": "keyword"}, "spelling": {"type": "keyword"}, "place": {"type": "keyword"},
	"states": {"type": "keyword", "doc_values": false}, "terms": {"type": "keyword", "doc_values": false},
	"grams": {"type": "text", "analyzer": "whitespace", "norms": false}}}`

type document struct {
	ExamNumber string   `json:"exam_number"`
	Candidate  int64    `json:"candidate,string"`
	Name       string   `json:"name"`
	Spelling   string   `json:"spelling"`
	Place      string   `json:"place"`
	States     []string `json:"states"`
	Terms      []string `json:"terms"`
	Grams      string   `json:"grams"`
}

const gramSize = 3

// grams cuts text into overlapping pieces, one from each of its first so many places.
// Any part of an exam number is then a phrase of them, or the start of one.
func grams(text string, places int) string {
	pieces := make([]string, places)
	for i := range pieces {
		pieces[i] = text[i:min(i+gramSize, len(text))]
	}
	return strings.Join(pieces, " ")
}

func documentOf(l records.Listing) document {
	return document{l.ExamNumber, l.Candidate, l.Name, l.Spelling, l.Place, strings.Fields(l.States), strings.Fields(l.Terms), grams(l.ExamNumber, len(l.ExamNumber))}
}

func (x *Index) find(ctx context.Context, lq records.ListingQuery) (found []records.Listing, err error) {
	anyOf := func(words ...string) object { return object{"terms": object{"states": words}} }
	filters := []object{anyOf(lq.States...)}
	if len(lq.Lacking) > 0 {
		none := object{"bool": object{"filter": anyOf(listedWord), "must_not": anyOf(lq.Lacking...)}}
		filters[0] = object{"bool": object{"should": []object{filters[0], none}}}
	}
	filter := func(kind, field, value string) {
		if value != "" {
			filters = append(filters, object{kind: object{field: value}})
		}
	}
	filter("prefix", "place", lq.Place)
	filter("prefix", "terms", lq.Term)
	if len(lq.Digits) < gramSize {
		filter("prefix", "grams", lq.Digits)
	} else {
		filter("match_phrase", "grams", grams(lq.Digits, len(lq.Digits)-gramSize+1))
	}
	direction := map[bool]string{false: "asc", true: "desc"}[lq.Descending]
	sort := []object{{lq.Column: direction}, {"exam_number": direction}}
	if lq.Column == "exam_number" {
		sort = sort[:1]
	}
	body := object{"query": object{"bool": object{"filter": filters}}, "sort": sort, "size": lq.Limit, "track_total_hits": false}
	if lq.After != nil {
		body["search_after"] = lq.After[:len(sort)]
	}
	var answer struct {
		Hits struct {
			Hits []struct {
				Source document `json:"_source"`
			} `json:"hits"`
		} `json:"hits"`
	}
	err = x.do(ctx, esapi.SearchRequest{Index: []string{x.alias}, Body: jsonBody(body), AllowPartialSearchResults: new(false)}, &answer)
	for _, hit := range answer.Hits.Hits {
		d := hit.Source
		found = append(found, records.Listing{
			ExamNumber: d.ExamNumber, Candidate: d.Candidate, Name: d.Name, Spelling: d.Spelling, Place: d.Place,
			States: " " + strings.Join(d.States, " ") + " ",
		})
	}
	return found, err
}
