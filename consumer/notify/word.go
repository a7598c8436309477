package notify

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// word makes a notice's messages, if any are still called for. Versions holds the profile, and then each batch's form.
func (n *notifier) word(ctx context.Context, notice records.Notice, batches []*catalog.Batch, versions []ledger.Version) ([]gateway.Message, error) {
	profile := versions[0].Entry
	if notice.Topic == aboutProfile || notice.Topic == aboutCredential {
		return n.wordAccount(ctx, notice, profile)
	}
	i := slices.IndexFunc(batches, func(b *catalog.Batch) bool { return b.Code == notice.Subject })
	if i < 0 {
		return nil, fmt.Errorf("%w: %s", records.ErrNoBatch, notice.Subject)
	}
	f, ok := n.filer(batches[i], profile, versions[1+i].Entry)
	if !ok || f.batch.Practice {
		return nil, nil
	}
	var (
		kind    gateway.Kind
		version int64
		at      = f.batch.Window(f.profile, filing.Save).Closes
		values  = gateway.Values{"name": f.profile.Name, "batch": f.batch.Name}
	)
	switch notice.Topic {
	case aboutForm:
		kind, version, at = f.change(), int64(f.form.Revision), f.form.SavedAt
		values["revision"], values["count"] = fmt.Sprint(version), strconv.Itoa(len(f.form.Choices))
	case aboutDeadline:
		kind, at = f.reminder(n.now())
		version = at.Unix()
	case aboutPlan:
		rows, err := n.corrected(f, f.form.PlanVersion)
		if err != nil || rows == 0 {
			return nil, err
		}
		kind, version, values["count"] = gateway.PlanCorrected, int64(f.batch.Plan.Version), strconv.Itoa(rows)
	}
	if kind == "" {
		return nil, nil
	}
	values["time"] = gateway.Time(at)
	id := fmt.Sprintf("%d/%s/%s/%d", notice.Candidate, kind, notice.Subject, version)
	return []gateway.Message{{ID: id, Kind: kind, Phone: f.profile.Phone, Values: values}}, nil
}

// change says how the form's newest revision leaves it.
func (f filer) change() gateway.Kind {
	switch state := f.form.State; {
	case state == filing.Blank:
		return ""
	case state == filing.Abandoned:
		return gateway.FormAbandoned
	case state == filing.Confirmed:
		return gateway.FormConfirmed
	case f.form.Counts(f.batch.Batch):
		return gateway.FormSaved
	}
	return gateway.FormUnconfirmed
}

// wordAccount tells of one entry. The number that was taken off an account hears of it too: it may be the only one that the candidate holds.
func (n *notifier) wordAccount(ctx context.Context, notice records.Notice, newest *ledger.Entry) (messages []gateway.Message, err error) {
	stamp, _ := strconv.ParseInt(notice.Subject, 10, 64)
	entries, err := n.site.DB.History(ctx, ledger.Key{Candidate: notice.Candidate, Document: ledger.Document(notice.Topic)}, stamp+1, 2)
	if err != nil || len(entries) == 0 || newest == nil || newest.Action == ledger.Remove {
		return nil, err
	}
	e := entries[0]
	tell := func(kind gateway.Kind, p *filing.Profile) {
		if gateway.Reaches(p) {
			messages = append(messages, gateway.Message{
				ID: fmt.Sprintf("%d/%s/%d", notice.Candidate, kind, stamp), Kind: kind, Phone: p.Phone,
				Values: gateway.Values{"name": p.Name, "time": gateway.Time(e.Arrival)},
			})
		}
	}
	if notice.Topic == aboutCredential {
		// It goes to the number that was on file then.
		then, err := n.site.DB.History(ctx, newest.Key, stamp+1, 1)
		if err != nil {
			return nil, err
		}
		p, err := n.site.Codec.ProfileIn(append(then, newest)[0])
		if err == nil {
			tell(gateway.PasswordChanged, p)
		}
		return messages, err
	}
	if len(entries) < 2 {
		return nil, nil
	}
	after, err := n.site.Codec.ProfileIn(e)
	if err != nil {
		return nil, err
	}
	before, err := n.site.Codec.ProfileIn(entries[1])
	if err != nil {
		return nil, err
	}
	if before.Phone != after.Phone {
		tell(gateway.PhoneRemoved, before)
		// A roster that brings the first numbers of a whole province is no news.
		if before.Phone != "" {
			tell(gateway.PhoneAdded, after)
		}
	}
	if before.CodeIssue != after.CodeIssue {
		tell(gateway.PasswordEnded, after)
	}
	return messages, nil
}
