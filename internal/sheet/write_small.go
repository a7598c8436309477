package sheet

import "io"

// WriteXLSX writes a table that is small enough to hold in memory, such as one candidate's list.
func WriteXLSX(w io.Writer, columns []Column, rows [][]string) error {
	// Only dBASE goes back to its header, so this format never seeks.
	file, err := newXLSX(struct {
		io.Writer
		io.Seeker
	}{Writer: w}, columns)
	if err != nil {
		return err
	}
	for _, cells := range rows {
		if err := file.row(cells); err != nil {
			return err
		}
	}
	return file.close()
}
