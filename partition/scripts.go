package partition

import (
	"context"
	"embed"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/ledger"
)

//go:embed lua/*.lua
var lua embed.FS

// script is a Lua script. None writes before all its checks have passed, as Redis does not roll back.
type script struct{ *redis.Script }

func newScript(parts ...string) script {
	var source []byte
	for _, name := range append([]string{"prelude"}, parts...) {
		part, err := lua.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		source = append(source, part...)
	}
	return script{redis.NewScript(string(source))}
}

var (
	adoptScript  = newScript("adopt")
	stageScript  = newScript("stage")
	commitScript = newScript("commit")
	unlistScript = newScript("unlist")
	signInScript = newScript("tallies", "signin")
	knockScript  = newScript("tallies", "knock")
	strikeScript = newScript("tallies", "strike")
	countScript  = newScript("count")
	putScript    = newScript("put")
	swapScript   = newScript("swap")
	closeScript  = newScript("close")
	claimScript  = newScript("claim")
	openScript   = newScript("open")
	eraseScript  = newScript("erase")
	leaseScript  = newScript("lease")

	scripts = []script{
		adoptScript, stageScript, commitScript, unlistScript, signInScript, putScript,
		swapScript, closeScript, claimScript, openScript, eraseScript, leaseScript,
		knockScript, strikeScript, countScript,
	}
)

// call makes the command that runs the script, on the first so many args as keys.
func (s script) call(keys int, args ...any) *redis.IntCmd {
	return redis.NewIntCmd(context.Background(), append([]any{"evalsha", s.Hash(), keys}, args...)...)
}

var (
	errClosed  = fmt.Errorf("%w: the slot is not open on its shard", ledger.ErrUnavailable)
	errBlocked = errors.New("an earlier change is staged")

	// refusals are the scripts' results from -1 down.
	refusals = []error{
		errClosed, ledger.ErrSessionEnded, ledger.ErrSealed, errBlocked, ledger.ErrStale,
		fmt.Errorf("%w: the request waited too long, or the shard's clock has jumped", ledger.ErrUnavailable),
		ledger.ErrSuspect,
	}
)

// outcome turns a script's result into an error, or nil if it did its work.
func outcome(cmd *redis.IntCmd) error {
	if err := cmd.Err(); err != nil {
		return unavailable(err)
	}
	return refusal(cmd.Val())
}

// outcomeAt is outcome for a script with many results.
func outcomeAt(cmd *redis.IntSliceCmd, i int) (int64, error) {
	if err := cmd.Err(); err != nil {
		return 0, unavailable(err)
	}
	return cmd.Val()[i], refusal(cmd.Val()[i])
}

func refusal(result int64) error {
	if result < 0 {
		return refusals[-1-result]
	}
	return nil
}

func unavailable(err error) error {
	if err == nil || errors.Is(err, ledger.ErrUnavailable) {
		return err
	}
	return fmt.Errorf("%w: %w", ledger.ErrUnavailable, err)
}
