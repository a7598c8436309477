package codes

import (
	"bufio"
	_ "embed"
	"html/template"
	"slices"
	"strings"

	"zhiyuan/internal/config"
	"zhiyuan/internal/sheet"
)

//go:embed cards.html
var pageSource string

var page = template.Must(template.New("").Parse(pageSource))

type printedCard struct{ Name, ExamNumber, Code, Expires string }

type printedClass struct {
	Site, URL, Title string
	Cards            []printedCard
}

// writePage starts each class on a new sheet of paper. The cards are sorted.
func writePage(path string, site config.Config, cards []Card) error {
	draft, err := sheet.NewDraft(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	classes := func(yield func(printedClass) bool) {
		for rest := cards; len(rest) > 0; {
			place := rest[0].parts()[:examNumber]
			class := printedClass{Site: site.Name, URL: site.URL, Title: strings.Join(place, " ")}
			for ; len(rest) > 0 && slices.Equal(rest[0].parts()[:examNumber], place); rest = rest[1:] {
				p := rest[0].parts()
				class.Cards = append(class.Cards, printedCard{p[name], p[examNumber], p[code], p[expires]})
			}
			if !yield(class) {
				return
			}
		}
	}
	out := bufio.NewWriter(draft)
	if err := page.Execute(out, classes); err != nil {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return draft.Commit()
}
