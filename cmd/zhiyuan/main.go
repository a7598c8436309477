// Zhiyuan is the system in which a province's exam candidates file their ranked university choices.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"zhiyuan/internal/ledger"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop; a second one kills.
	context.AfterFunc(ctx, stop)
	if err := rootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "zhiyuan:", withRemedy(err))
		os.Exit(1)
	}
}

// withRemedy adds what to do about an outage, which any command can meet.
func withRemedy(err error) error {
	if errors.Is(err, ledger.ErrUnavailable) {
		return fmt.Errorf("%w\nzhiyuan doctor says what to mend; then run this again", err)
	}
	return err
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "zhiyuan",
		Short:         "File and collect ranked university choices (高考志愿填报)",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	addConfigFlag(root)
	root.AddCommand(
		demoCommand(),
		initCommand(),
		serveCommand(),
		doctorCommand(),
		versionCommand(),
		staticCommand(),
		upstreamsCommand(),
		rehearseCommand(),
		verifyCommand(),
		publicKeyCommand(),
		keysCommand(),
		reconcileCommand(),
		reindexCommand(),
		staffCommand(),
		shardCommand(),
		backupCommand(),
		restoreCommand(),
		convertCommand(),
		importCommand(),
		templateCommand(),
		codesCommand(),
		exportCommand(),
		sealCommand(),
		reopenCommand(),
		seasonCommand(),
		auditCommand(),
	)
	return root
}
