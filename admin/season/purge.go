package season

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"zhiyuan/admin/job"
	"zhiyuan/internal/records"
	"zhiyuan/internal/result"
	"zhiyuan/internal/search"
)

// outdating are the actions on the audit record that change what an archive holds.
var outdating = []string{
	"import batches", "import plan", "import candidates", "import round", "reissue codes", "extend", "withdraw extension",
	"reopen", "seal", "add candidate", "correct candidate", "suspend candidate", "restore candidate", "reset password",
}

// Purge erases every candidate from the site's stores, given a sound archive
// that nothing has outdated. The catalog, the seals and the audit chain stay.
func Purge(ctx context.Context, j job.Job, archive fs.FS) error {
	release, err := j.Alone(ctx)
	if err != nil {
		return err
	}
	defer release()
	j.Advance("Checking the archive", 0, 0)
	checked, err := result.Verify(archive, slices.Collect(maps.Values(j.Site.Keys.PublicKeys())), "")
	if err != nil {
		return fmt.Errorf("the archive: %w", err)
	}
	if checked.Format != result.ArchiveFormat {
		return errors.New("that is one batch's result, not the archive that closing the season writes")
	}
	err = j.Site.DB.EachAuditRecord(ctx, func(r records.AuditRecord) error {
		if r.Number > checked.Audit.Number && slices.Contains(outdating, r.Action) {
			return fmt.Errorf("the archive is older than audit record %d, %s by %s; close the season again", r.Number, r.Action, r.Operator)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return j.Audited(ctx, "purge", "", map[string]string{"archive": checked.Digest}, func() error {
		j.Advance("Erasing", 0, 0)
		erase := j.Site.DB.Purge
		if j.Site.Cluster != nil {
			erase = j.Site.Cluster.Purge
		}
		if err := erase(ctx); err != nil {
			return err
		}
		return errors.Join(os.RemoveAll(job.Folder(j.Site)), search.Erase(ctx, j.Site))
	})
}
