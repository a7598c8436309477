package main

import (
	"context"
	"math/rand/v2"

	"zhiyuan/admin/job"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// fill stores a password and a full form for every candidate, straight into SQL. On
// a sharded site, empty the Redis servers afterwards, so that they load from it.
func fill(ctx context.Context, s *site.Site) error {
	j := job.Job{Site: s}
	b, err := j.Batch(ctx, invent.GroupsBatch)
	if err != nil {
		return err
	}
	everyone, err := j.Everyone(ctx)
	if err != nil {
		return err
	}
	// Candidates do not file in the order of their exam numbers, so their entries must not lie in it.
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(everyone), func(a, b int) { everyone[a], everyone[b] = everyone[b], everyone[a] })
	forms := province.Forms(b.Plan)
	return job.Chunks(ctx, j, "", everyone, 4000, func(ctx context.Context, cs []ledger.Candidate) (none struct{}, err error) {
		views, err := j.Read(ctx, cs, ledger.Profile, ledger.Credential, b.Form)
		if err != nil {
			return none, err
		}
		var entries []*ledger.Entry
		for i, c := range cs {
			v := views[i].Versions
			p, err := s.Codec.Profile(v[0].Entry)
			if err != nil {
				return none, err
			}
			now := s.Ledger.Now(c)
			password, err := s.Codec.CredentialEntry(dossier.Step{Candidate: c, Previous: v[1].Entry, Action: ledger.Activate, Arrival: now}, p, keys.PasswordKey{1})
			if err != nil {
				return none, err
			}
			last := filing.Form{Revision: v[2].Entry.HeadOrZero().Revision}
			next, err := last.Apply(filing.Request{Act: filing.Save, Choices: forms.Full(p, 0), Arrival: now}, b.Plan, p)
			if err != nil {
				return none, err
			}
			form, err := s.Codec.FormEntry(dossier.Step{Candidate: c, Previous: v[2].Entry, Action: ledger.Save, Arrival: now}, b.Form, next)
			if err != nil {
				return none, err
			}
			entries = append(entries, password, form)
		}
		return none, s.DB.Write(ctx, func(tx *records.Tx) error { return tx.Store(entries) })
	}, nil)
}
