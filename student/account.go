package student

import (
	"context"

	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// account is what signing in and activating are decided on.
type account struct {
	candidate                     ledger.Candidate
	profile                       *filing.Profile
	credential                    dossier.Credential
	profileEntry, credentialEntry *ledger.Entry
}

// findAccount returns ledger.ErrNotFound unless a candidate has this ID number now.
func (s *Service) findAccount(ctx context.Context, typedID string) (*account, error) {
	id := filing.NormaliseID(typedID)
	candidate, err := s.site.Ledger.Find(ctx, s.site.Keys.Lookup(id))
	if err != nil {
		return nil, err
	}
	view, err := s.site.Ledger.Read(ctx, candidate, ledger.Profile, ledger.Credential)
	if err != nil {
		return nil, err
	}
	a := &account{candidate: candidate}
	if a.profileEntry, err = settled(view.Versions[0]); err != nil {
		return nil, err
	}
	if a.credentialEntry, err = settled(view.Versions[1]); err != nil {
		return nil, err
	}
	if a.profile, err = s.site.Codec.Profile(a.profileEntry); err != nil {
		return nil, err
	}
	if a.profile.IDNumber != id {
		return nil, ledger.ErrNotFound // the pointer of a number that has since been corrected
	}
	a.credential, err = s.site.Codec.Credential(a.credentialEntry)
	return a, err
}

func (s *Service) knowsPassword(a *account, key keys.PasswordKey) bool {
	return a.credential.Active(a.profile) && s.site.Keys.Verify(a.credential.Verifier, a.candidate, key)
}

// startSession fails with ledger.ErrStale if the account has changed since it was read.
func (s *Service) startSession(ctx context.Context, a *account, from ledger.Origin) (keys.Token, error) {
	now := s.site.Ledger.Now(a.candidate)
	token := keys.NewToken(a.candidate, now.Add(s.site.Config.SessionLifetime))
	err := s.site.Ledger.StartSession(ctx, ledger.SignIn{
		Candidate: a.candidate, Session: token.Session, Profile: a.profileEntry.Digest, Credential: a.credentialEntry.Digest,
	})
	if err == nil {
		s.site.Events.Record(records.Event{Candidate: a.candidate, Kind: records.SignedIn, Last: now, Origin: from})
	}
	return token, err
}

func (s *Service) recordFailedSignIn(a *account, reason string, from ledger.Origin) {
	s.site.Events.Record(records.Event{
		Candidate: a.candidate, Kind: records.SignInFailed, Reason: reason, Last: s.site.Ledger.Now(a.candidate), Origin: from,
	})
}
