package input

import (
	"slices"
	"strings"
	"unicode"
)

const (
	totalWords     = "total totals subtotal sum totaal totale totalt gesamt summe somme suma 合計 合计 总计 итого"
	statisticWords = "average avg mean median mode count n min max minimum maximum std stdev stddev sd deviation variance range percentile p50 p90 p95 p99 " +
		"mittelwert durchschnitt anzahl moyenne promedio média 平均"
)

// A label is the name of a statistic, in a row that may therefore be a summary.
type label struct {
	text  string
	index int  // of the row's cell
	total bool // it starts the row, and is or ends in a word such as Total
}

// labelOf looks at the row's first cell or, if that is the value, at the only other one.
func labelOf(r row, value int) (label, bool) {
	at := r.nextFilled(0)
	leads := at != value || r.text(at)[0] > '9'
	if !leads {
		if at = r.nextFilled(at + 1); at < 0 || r.nextFilled(at+1) >= 0 {
			return label{}, false
		}
	}
	text := r.text(at)
	if text[0] <= '9' && !strings.HasSuffix(text, "ercentile") || len(text) > 40 {
		return label{}, false
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 || len(words) > 3 {
		return label{}, false
	}
	first, last := heading(words[:1]), heading(words[len(words)-1:])
	total := leads && last.has(totalWords)
	// Max Weber and N 17 are names, but "Average wait" is not.
	starts := first.has(totalWords) || first.has("average avg mean median std count")
	return label{text: text, total: total}, starts || last.has(totalWords) || last.has(statisticWords) && (len(words) == 1 || len(last[0]) > 3)
}

// summaryRows returns the indices of the cells to leave out. Adjoining labelled rows are
// a summary if one is a total, or if they start or end the table and their labels do not
// also occur within it, as a rating of Average would. A lone Max may be a person.
func (s *source) summaryRows(labels []label) map[int]bool {
	var blocks [][]label
	for i, l := range labels {
		if i == 0 || l.index > labels[i-1].index+1 {
			blocks = append(blocks, nil)
		}
		blocks[len(blocks)-1] = append(blocks[len(blocks)-1], l)
	}
	hasTotal := func(b []label) bool { return slices.ContainsFunc(b, func(l label) bool { return l.total }) }
	atEdge := func(b []label) bool { return (b[0].index == 0) != (b[len(b)-1].index == len(s.cells)-1) }
	within := map[string]bool{}
	for _, b := range blocks {
		if !hasTotal(b) && !atEdge(b) {
			for _, l := range b {
				within[l.text] = true
			}
		}
	}
	summaries := map[int]bool{}
	for _, b := range blocks {
		mayBeName := len(b) == 1 && splitHeading(b[0].text).has("max min n") && !s.cells[b[0].index].apart
		for _, l := range b {
			if l.total || (hasTotal(b) || atEdge(b) && !mayBeName) && !within[l.text] {
				if summaries[l.index] = true; len(summaries) <= maxNotes {
					s.note("left out line %d, a summary row (%q)", s.cells[l.index].line, l.text)
				}
			}
		}
	}
	if len(blocks) > 0 {
		last := blocks[len(blocks)-1]
		if next := last[len(last)-1].index + 1; hasTotal(last) && last[0].index > 0 && next < len(s.cells) && len(s.cells)-next <= 5 {
			s.note("kept the rows from line %d as data, though they are below a total", s.cells[next].line)
		}
	}
	// A label that is not known, below a statistic, keeps that from ending the table.
	for _, b := range blocks {
		if l := b[0]; !summaries[l.index] && l.index >= max(10, len(s.cells)-8) && splitHeading(l.text).has("average avg mean median") {
			s.note("kept line %d as data, though it is labelled %q", s.cells[l.index].line, l.text)
			break
		}
	}
	if len(summaries) > maxNotes {
		s.note("left out %d more summary rows", len(summaries)-maxNotes)
	}
	return summaries
}
