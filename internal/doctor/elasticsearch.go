package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
)

// elasticsearch never fails the site: staff's searches fall back on SQL.
func (r *Report) elasticsearch(ctx context.Context, address string) {
	if address == "" {
		return
	}
	switch status, err := clusterHealth(ctx, address); {
	case err != nil:
		r.add(Warning, "elasticsearch", err, "Start it, and check the URL, the password and the firewall. Staff search SQL meanwhile.")
	case status == "red":
		r.add(Warning, "elasticsearch", "its status is red", "Start its missing nodes, or build the index again: zhiyuan reindex")
	default:
		r.ok("elasticsearch", "its status is %s", status)
	}
}

func clusterHealth(ctx context.Context, address string) (string, error) {
	base, err := url.Parse(address)
	if err != nil {
		return "", errors.New("the setting is not a URL") // the error would quote its password
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, base.JoinPath("_cluster/health").String(), nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s answered %s", base.Host, response.Status)
	}
	var health struct{ Status string }
	err = json.NewDecoder(response.Body).Decode(&health)
	return health.Status, err
}
