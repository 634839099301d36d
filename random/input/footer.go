package input

import (
	"math"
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
				if summaries[l.index] = true; len(summaries) <= 10 {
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
	if len(summaries) > 10 {
		s.note("left out %d more summary rows", len(summaries)-10)
	}
	return summaries
}

// findSum returns the index of a value that is the sum of the others, or of five or more
// above it, or -1. It is sure unless that could be chance: in a row like any other, among
// few values with few digits.
func (s *source) findSum(values []float64) (index int, sure bool) {
	total, nonzero := 0.0, 0.0
	for _, x := range values {
		if total += x; x != 0 {
			nonzero++
		}
	}
	index = -1
	above, counted := 0.0, 0.0
	for i, x := range values {
		others := 0.0
		if math.Abs(total-2*x) < 1e-9*total && nonzero > 2 {
			others = nonzero - 1
		} else if math.Abs(above-x) < 1e-9*x && counted >= 5 {
			others = counted
		}
		if others > 0 {
			// Even among skewed values, the chance falls with the cube of their number. Far from
			// the column's ends there are that many more places for it to happen.
			odds := s.digitsOf(s.cells[i]) * others * others
			if i == 0 || i >= len(values)-3 {
				odds *= others
			}
			if index = i; s.cells[i].apart || odds >= 1e6 {
				return i, true
			}
		}
		if above += x; x != 0 {
			counted++
		}
	}
	return index, false
}

// digitsOf reads a cell's digits as a whole number, less the zeros that all cells end in.
func (s *source) digitsOf(at cell) float64 {
	size := 0.0
	for _, b := range []byte(at.text) {
		if isDigit(b) {
			size = 10*size + float64(b-'0')
		}
	}
	for zeros := "0"; s.all(func(text string) bool { return strings.HasSuffix(text, zeros) || text == "0" }); zeros += "0" {
		size /= 10
	}
	return size
}

func (s *source) refuseSum(values []float64) error {
	if i, sure := s.findSum(values); sure {
		return s.fault(s.cells[i], "is exactly the sum of the other values, or of those above it; delete its row, or label it Total")
	}
	return nil
}

// noteSum tells of a sum that is kept as data, which happens only in a short column.
func (s *source) noteSum() {
	if len(s.cells) > 1000 {
		return
	}
	if values, err := s.amounts(); err == nil {
		if i, _ := s.findSum(values); i >= 0 {
			s.note("kept line %d, though %q is the sum of other values", s.cells[i].line, s.cells[i].text)
		}
	}
}
