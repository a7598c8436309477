package broker

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha1" //nolint:gosec // the broker's access control is defined on HMAC-SHA-1
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"sync"
	"time"
)

// The client library cannot ask a broker for its settings or a queue's bounds, and
// ignores the answer to creating a topic. This file speaks just enough of the remoting protocol for those.

const (
	controlTimeout = 3 * time.Second
	maxFrame       = 4 << 20
)

// control is a connection for one request at a time.
type control struct {
	mu   sync.Mutex
	conn net.Conn
}

type frameHeader struct {
	Code     int               `json:"code"`
	Language string            `json:"language"`
	Version  int               `json:"version"`
	Opaque   int               `json:"opaque"`
	Flag     int               `json:"flag"`
	Remark   string            `json:"remark,omitempty"`
	Fields   map[string]string `json:"extFields,omitempty"`
}

type reply struct {
	frameHeader
	body []byte
}

// refusal is a broker's answer other than success.
type refusal struct {
	code   int
	remark string
}

func (r *refusal) Error() string { return fmt.Sprintf("it answered code %d: %s", r.code, r.remark) }

func (t *Topic) ask(ctx context.Context, code int, fields map[string]string) (reply, error) {
	t.control.mu.Lock()
	defer t.control.mu.Unlock()
	r, err := t.exchange(ctx, frameHeader{Code: code, Fields: t.signed(fields)})
	if err != nil {
		_ = t.control.disconnect() // a late reply must not be taken for the next one's
	} else if r.Code != 0 {
		err = &refusal{r.Code, r.Remark}
	}
	if err != nil {
		return r, fmt.Errorf("the broker at %s: %w", t.broker, err)
	}
	return r, nil
}

func (t *Topic) signed(fields map[string]string) map[string]string {
	if t.cluster.BrokerUser == "" {
		return fields
	}
	signed := map[string]string{"AccessKey": t.cluster.BrokerUser}
	maps.Copy(signed, fields)
	mac := hmac.New(sha1.New, []byte(t.cluster.BrokerSecret))
	for _, name := range slices.Sorted(maps.Keys(signed)) {
		mac.Write([]byte(signed[name]))
	}
	signed["Signature"] = base64.StdEncoding.EncodeToString(mac.Sum(nil))
	return signed
}

// exchange sends one frame and reads one: total length 4 | header length 4 | JSON header | body.
func (t *Topic) exchange(ctx context.Context, request frameHeader) (r reply, err error) {
	if t.control.conn == nil {
		if t.control.conn, err = (&net.Dialer{Timeout: controlTimeout}).DialContext(ctx, "tcp", t.broker); err != nil {
			return r, err
		}
	}
	conn := t.control.conn
	request.Language, request.Version, request.Opaque = "GO", 317, 1
	header, err := json.Marshal(request)
	if err != nil {
		return r, err
	}
	if err := conn.SetDeadline(time.Now().Add(controlTimeout)); err != nil {
		return r, err
	}
	frame := binary.BigEndian.AppendUint32(nil, uint32(4+len(header)))
	frame = binary.BigEndian.AppendUint32(frame, uint32(len(header)))
	if _, err := conn.Write(append(frame, header...)); err != nil {
		return r, err
	}

	var lengths [8]byte
	if _, err := io.ReadFull(conn, lengths[:]); err != nil {
		return r, err
	}
	total, headerSize := binary.BigEndian.Uint32(lengths[:]), binary.BigEndian.Uint32(lengths[4:])
	if total < 4 || total > maxFrame || headerSize > total-4 {
		return r, fmt.Errorf("it does not answer as a RocketMQ broker, but with %q", bytes.ToValidUTF8(lengths[:], nil))
	}
	frame = make([]byte, total-4)
	if _, err := io.ReadFull(conn, frame); err != nil {
		return r, err
	}
	r.body = frame[headerSize:]
	err = json.Unmarshal(frame[:headerSize], &r.frameHeader)
	return r, err
}

func (c *control) disconnect() error {
	if c.conn == nil {
		return nil
	}
	conn := c.conn
	c.conn = nil
	return conn.Close()
}

// Close drops the connection, if there is one.
func (t *Topic) Close() error {
	t.control.mu.Lock()
	defer t.control.mu.Unlock()
	return t.control.disconnect()
}
