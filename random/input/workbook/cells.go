package workbook

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/tocher-sim/tocher/random/input"
)

// timeMark starts the text of a cell that is shown as a date or a time. It is a character
// for private use.
const timeMark = "\uE000"

var (
	// literals are the parts of a number format that are text, padding, colours or locales.
	literals = regexp.MustCompile(`(?i)"[^"]*"|[\\_*].|\[[^\]]*[^\]hms][^\]]*\]|general`)
	// thousands is a text that could be a decimal or a thousand and more.
	thousands = regexp.MustCompile(`^\d{1,3}\.\d{3}$`)
)

// markTimes replaces the number formats, in memory. The rows that excelize streams are text
// with no types, and a format is the only way to have it say which cells are times. All
// other cells lose their formats, and so keep their digits.
func (b *book) markTimes() error {
	if b.Styles == nil || b.Styles.CellXfs == nil {
		return nil
	}
	isTime := map[int]bool{}
	for _, builtIn := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		for id := builtIn[0]; id <= builtIn[1]; id++ {
			isTime[id] = true
		}
	}
	if b.Styles.NumFmts != nil {
		for _, format := range b.Styles.NumFmts.NumFmt {
			isTime[format.NumFmtID] = strings.ContainsAny(literals.ReplaceAllString(format.FormatCode, ""), "ymdhsYMDHS")
		}
	}
	count, format := len(b.Styles.CellXfs.Xf), `"`+timeMark+`"0.0000000000`
	marked, err := b.NewStyle(&excelize.Style{CustomNumFmt: &format})
	if err != nil {
		return err
	}
	styles, unknown := b.Styles.CellXfs.Xf, -1
	for i := range count {
		if id := styles[i].NumFmtID; id != nil && isTime[*id] {
			styles[i].NumFmtID = styles[marked].NumFmtID
		} else {
			styles[i].NumFmtID = &unknown
		}
	}
	return nil
}

// markThousands puts a space after texts such as 1.234, so that they are not taken for
// true numbers. The table of texts is there once a row has been read.
func (b *book) markThousands() {
	if b.SharedStrings == nil {
		return
	}
	for _, item := range b.SharedStrings.SI {
		if item.T != nil && thousands.MatchString(item.T.Val) {
			item.T.Val += " "
		}
	}
}

func (b *book) rows(sheet string) iter.Seq2[[]input.Cell, error] {
	return func(yield func([]input.Cell, error) bool) {
		rows, err := b.Rows(sheet)
		if err != nil {
			yield(nil, err)
			return
		}
		defer rows.Close()
		var cells []input.Cell
		number := 0
		for rows.Next() {
			texts, err := rows.Columns()
			if number++; number == 1 {
				b.markThousands()
			}
			cells = cells[:0]
			for i, text := range texts {
				if b.formulas && !b.largeFormulas && (text == "" || b.stale && strings.Trim(text, timeMark+"0.") == "") {
					text = b.calculate(sheet, i+1, number, text)
				}
				cells = append(cells, b.cell(text))
			}
			if !yield(cells, err) || err != nil {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(nil, err)
		} else if !b.lastRows[number] && !b.lastRows[-1] {
			yield(nil, errors.New("the sheet is damaged here"))
		}
	}
}

// calculate works out a formula that was saved with no result, or with 0 in its place.
func (b *book) calculate(sheet string, column, row int, saved string) string {
	name, _ := excelize.CoordinatesToCellName(column, row)
	if formula, _ := b.GetCellFormula(sheet, name); formula == "" {
		return saved
	}
	result, err := b.CalcCellValue(sheet, name)
	if err != nil {
		return "#FORMULA!"
	}
	return result
}

// cell spells a time as a date, or as h:mm:ss if it is within ten years of day 0.
func (b *book) cell(text string) input.Cell {
	number, isTime := strings.CutPrefix(text, timeMark)
	if number == "" || number[0] > '9' {
		return input.Cell{Text: number}
	}
	days, err := strconv.ParseFloat(number, 64)
	if !isTime || err != nil || days < 0 || days > 3e6 {
		return input.Cell{Text: number, Number: err == nil}
	}
	ms := int64(math.Round(days * 86_400_000))
	if days < 3660 {
		clock := fmt.Sprintf("%d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
		return input.Cell{Text: strings.TrimSuffix(clock, ".000")}
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if b.from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	stamp := time.UnixMilli(epoch.UnixMilli() + ms).UTC().Format("2006-01-02 15:04:05.999")
	return input.Cell{Text: strings.TrimSuffix(stamp, " 00:00:00")}
}
