package result

import (
	"fmt"
	"slices"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/receipt"
)

// Counted returns nil if a verified receipt is of the very revision that counted,
// and otherwise says why not. Verify must have been asked for the receipt's candidate.
func (c Checked) Counted(r receipt.Receipt) error {
	s, l := r.Statement, c.Line
	switch {
	case c.Format != SealFormat:
		return fmt.Errorf("this is an archive; name its folder sealed/%s", s.Batch)
	case s.Batch != c.Batch.Code:
		return fmt.Errorf("the receipt is for the batch %s, and the result for %s", s.Batch, c.Batch.Code)
	case s.SavedAt.After(c.At):
		return fmt.Errorf("the receipt is later than seal %d: the batch was reopened, so check it against a later seal", c.Seal)
	case l == nil:
		return fmt.Errorf("the result has no candidate %s: they were removed from the roster, or the result is incomplete", s.ExamNumber)
	case s.Revision > l.Revision || s.Revision == l.Revision && s.Entry != l.Entry:
		return fmt.Errorf("THE RESULT LACKS THIS SAVE: revision %d was acknowledged before the seal, and the result ends with another, revision %d", s.Revision, l.Revision)
	case s.Revision < l.Revision:
		same := ""
		if len(r.Choices) > 0 && slices.EqualFunc(r.Choices, l.Choices, filing.Choice.Equal) {
			same = ", with the same choices"
		}
		return fmt.Errorf("revision %d was followed by revision %d, saved at %s%s; its outcome is %s",
			s.Revision, l.Revision, l.SavedAt.Format("2006-01-02 15:04:05 -07:00"), same, l.Outcome)
	case !l.Outcome.Counts():
		return fmt.Errorf("it is the last revision, but its outcome is %s", l.Outcome)
	}
	return nil
}
