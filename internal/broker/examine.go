package broker

import (
	"bytes"
	"context"
	"strconv"
	"time"
)

// Examination is what a broker says of itself.
type Examination struct {
	// Name is what it registers with the name servers.
	Name string
	// DiskUsed is the share of its log's disk that is taken, from 0 to 1.
	DiskUsed  float64
	Retention time.Duration
}

// Examine asks the broker, and changes nothing.
func (t *Topic) Examine(ctx context.Context) (e Examination, err error) {
	settings, err := t.settings(ctx)
	if err != nil {
		return e, err
	}
	hours, _ := strconv.Atoi(settings["fileReservedTime"])
	used, err := t.DiskUsed(ctx)
	return Examination{settings["brokerName"], used, time.Duration(hours) * time.Hour}, err
}

// Unregistered returns those of the brokers' names that the name server at addr does not know.
func Unregistered(ctx context.Context, addr string, names []string) (unknown []string, err error) {
	server := &Topic{broker: addr}
	defer server.Close()
	r, err := server.exchange(ctx, frameHeader{Code: askBrokers})
	if err != nil {
		return nil, err
	}
	if r.Code != 0 {
		return nil, &refusal{r.Code, r.Remark}
	}
	for _, name := range names {
		// The answer has numbers for keys, so it is not JSON.
		if !bytes.Contains(r.body, []byte(`"brokerName":`+strconv.Quote(name))) {
			unknown = append(unknown, name)
		}
	}
	return unknown, nil
}
