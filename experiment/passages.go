package experiment

import (
	"io"
	"strings"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/report/html"
)

// passages is all that a result tells. Text and pages are both made from it, so that
// neither can say what the other does not.
type passages []passage

type passage struct {
	html.Passage
	weight  weight
	follows bool // text has no empty line before it
	oneLine bool // text does not wrap it
}

// A weight says where a page puts a passage.
type weight int

const (
	detail weight = iota
	finding
	alert
)

func (out *passages) add(p passage) { *out = append(*out, p) }

func (out *passages) paragraph(w weight, text string) {
	if text != "" {
		out.add(passage{Passage: html.Passage{Text: text}, weight: w})
	}
}

func (out *passages) table(head []string, rows [][]string) {
	out.add(passage{Passage: html.Passage{Head: head, Rows: rows}})
}

func (out passages) writeText(w io.Writer) error {
	var text strings.Builder
	for _, p := range out {
		if !p.follows {
			text.WriteString("\n")
		}
		switch {
		case p.Head != nil:
			text.WriteString(table.Render(p.Head, p.Rows))
		case p.oneLine:
			text.WriteString(p.Text + "\n")
		default:
			text.WriteString(wrap(p.Text))
		}
		for line := range strings.Lines(p.Message) {
			text.WriteString("  " + table.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  ")) + "\n")
		}
		if p.Command != "" {
			text.WriteString("  To repeat it: " + table.Printable(p.Command) + "\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// wrap breaks a paragraph between words. Text that would command a terminal is quoted.
func wrap(paragraph string) string {
	const width = 88
	var out strings.Builder
	column := 0
	for word := range strings.SplitSeq(paragraph, " ") {
		word = table.Printable(word)
		if column > 0 && column+1+len(word) > width {
			out.WriteByte('\n')
			column = 0
		} else if column > 0 {
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String() + "\n"
}
