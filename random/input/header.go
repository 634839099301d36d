package input

import (
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/internal/sheet"
)

// A header is the row that names the columns.
type header struct {
	separator rune
	names     []string
	index     int // of the wanted column, or -1
	line      int
	end       int // the offset of the text below it
}

// findHeader tries each separator on the top of the file. Of the rows that hold
// the name it takes the fullest, since a title may hold it too.
func (c *Column) findHeader(text string) (header, error) {
	text = text[:min(len(text), 2*maxLine)]
	wanted := sheet.Plain(c.name)
	isWanted := func(name string) bool { return sheet.Plain(name) == wanted }
	var found, fullest header
	for _, separator := range sheet.Separators {
		r := sheet.NewReader(text, separator)
		for range maxTitleRows + 1 {
			row, err := r.Read()
			if err != nil {
				break
			}
			line, _ := r.FieldPos(0)
			h := header{separator, row, slices.IndexFunc(row, isWanted), line, int(r.InputOffset())}
			if h.index >= 0 && h.words() > found.words() {
				found = h
			}
			if h.words() > fullest.words() {
				fullest = h
			}
		}
	}
	shown := fullest.names[:min(len(fullest.names), 30)]
	switch {
	case found.names != nil && slices.ContainsFunc(found.names[found.index+1:], isWanted):
		return found, c.faultAt(found.line, "two columns have this name; rename one")
	case found.names != nil:
		return found, nil
	case strings.TrimSpace(text) == "":
		return found, c.faultAt(0, "the file is empty")
	case strings.ContainsRune(strings.Join(fullest.names, ""), '\uFFFD') || strings.Contains(text, "\x00"):
		return found, c.faultAt(0, "no column is named %q, and the file is not UTF-8 text; save it as CSV UTF-8", c.name)
	case !slices.ContainsFunc(fullest.names, isWord):
		return found, c.faultAt(0, "no column is named %q, and line %d has %.40q; if the file has no header, add a row of names above the values",
			c.name, fullest.line, shown)
	}
	return found, c.faultAt(0, "no column is named %q in the first %d rows; line %d has %.40q",
		c.name, maxTitleRows+1, fullest.line, shown)
}

// words weighs a row as a header: by its filled cells, and most by those that do
// not start with a figure, as data would.
func (h header) words() int {
	n := 0
	for _, name := range h.names {
		if isWord(name) {
			n += 3
		} else if strings.TrimSpace(name) != "" {
			n++
		}
	}
	return n
}

func isWord(cell string) bool {
	cell = strings.TrimSpace(cell)
	return cell != "" && !isDigit(cell[0])
}
