package student

import (
	"context"
	"errors"

	"zhiyuan/api"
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

// findAccount returns the error unknown unless a candidate has the ID number now.
func (s *Service) findAccount(ctx context.Context, try *attempt, unknown error) (*account, error) {
	candidate, versions, err := s.site.Ledger.Knock(ctx, &try.Attempt)
	a := &account{candidate: candidate}
	if err == nil {
		a.profileEntry, err = settled(versions[0])
	}
	if err == nil {
		a.profile, err = s.site.Codec.Profile(a.profileEntry)
	}
	switch {
	// The pointer of a number that has since been corrected leads to a profile with another.
	case errors.Is(err, ledger.ErrNotFound), err == nil && a.profile.IDNumber != try.idNumber:
		return nil, unknown
	case err != nil:
		return nil, err
	}
	return a, s.takeCredential(a, versions[1])
}

// ownAccount returns the account of a caller whose session holds.
func (s *Service) ownAccount(ctx context.Context, caller api.Caller) (*account, error) {
	r, err := s.readWithProfile(ctx, caller, ledger.Credential)
	if err != nil {
		return nil, err
	}
	a := &account{candidate: caller.Candidate, profile: r.profile, profileEntry: r.profileEntry}
	return a, s.takeCredential(a, r.documents[0])
}

func (s *Service) takeCredential(a *account, v ledger.Version) (err error) {
	if a.credentialEntry, err = settled(v); err == nil {
		a.credential, err = s.site.Codec.Credential(a.credentialEntry)
	}
	return err
}

func (s *Service) knowsPassword(a *account, key keys.PasswordKey) bool {
	return a.credential.Active(a.profile) && s.site.Keys.Verify(a.credential.Verifier, a.candidate, key)
}

// startSession fails with ledger.ErrStale if the account has changed since it was read.
func (s *Service) startSession(ctx context.Context, a *account, from ledger.Origin, try *ledger.Attempt) (keys.Token, error) {
	now := s.site.Ledger.Now(a.candidate)
	token := keys.NewToken(a.candidate, now.Add(s.site.Config.SessionLifetime))
	err := s.site.Ledger.StartSession(ctx, ledger.SignIn{
		Candidate: a.candidate, Session: token.Session, Profile: a.profileEntry.Digest, Credential: a.credentialEntry.Digest, Attempt: try,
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
