package records

import (
	"context"
	"database/sql"

	"zhiyuan/internal/ledger"
)

// Chain is all that SQL holds of one document.
type Chain struct {
	ledger.Key
	// Head is what the table documents calls the newest; it is zero if there is no row.
	Head ledger.Head
	// Entries are those that verify, oldest first, and Damaged counts those that do not.
	Entries []*ledger.Entry
	Damaged int
}

// EachChain calls fn with every document of a slot, as of one moment. Fn must not keep the chain.
func (db *DB) EachChain(ctx context.Context, slot ledger.Slot, fn func(*Chain) error) (err error) {
	snapshot, err := db.reader.sql.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }()
	heads, err := headsIn(ctx, snapshot, slot)
	if err != nil {
		return err
	}

	var chain Chain
	finish := func() error {
		if chain.Document == "" {
			return nil
		}
		chain.Head = heads[chain.Key]
		delete(heads, chain.Key)
		return fn(&chain)
	}
	first, last := slot.Candidates()
	rows, err := snapshot.QueryContext(ctx, `SELECT candidate, document, stamp, digest, body FROM entries
		WHERE candidate BETWEEN ? AND ? ORDER BY candidate, document, stamp`, int64(first), int64(last))
	if err != nil {
		return err
	}
	var (
		key    ledger.Key
		stamp  int64
		digest sql.RawBytes
		body   []byte
	)
	err = eachRow(rows, func() error {
		if key != chain.Key {
			if err := finish(); err != nil {
				return err
			}
			chain = Chain{Key: key, Entries: chain.Entries[:0]}
		}
		if e, damage := db.verify(key, digest, body); damage == nil && e.Stamp == stamp {
			chain.Entries = append(chain.Entries, e)
		} else {
			chain.Damaged++
		}
		return nil
	}, (*int64)(&key.Candidate), (*string)(&key.Document), &stamp, &digest, &body)
	if err == nil {
		err = finish()
	}
	for key, head := range heads {
		if err == nil {
			err = fn(&Chain{Key: key, Head: head})
		}
	}
	return err
}

func headsIn(ctx context.Context, snapshot *sql.Tx, slot ledger.Slot) (map[ledger.Key]ledger.Head, error) {
	first, last := slot.Candidates()
	rows, err := snapshot.QueryContext(ctx,
		"SELECT candidate, document, revision, stamp, digest FROM documents WHERE candidate BETWEEN ? AND ?", int64(first), int64(last))
	if err != nil {
		return nil, err
	}
	var (
		heads  = map[ledger.Key]ledger.Head{}
		key    ledger.Key
		head   ledger.Head
		digest sql.RawBytes
	)
	return heads, eachRow(rows, func() error {
		copy(head.Digest[:], digest)
		heads[key] = head
		return nil
	}, (*int64)(&key.Candidate), (*string)(&key.Document), &head.Revision, &head.Stamp, &digest)
}

// DropHead forgets which entry is a document's newest, if it is still the one stamped so. The next Store sets it again.
func (tx *Tx) DropHead(key ledger.Key, stamp int64) error {
	return tx.orm.Exec("DELETE FROM documents WHERE candidate = ? AND document = ? AND stamp = ?", key.Candidate, key.Document, stamp).Error
}
