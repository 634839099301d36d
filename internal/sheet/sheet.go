// Package sheet is what the readers of people's tables share: text in any of a
// spreadsheet's encodings, rows, and the spellings of names, numbers and durations.
package sheet

import (
	"encoding/csv"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Separators are those to try, in order. The tab goes first, so that a lone column is
// not split at decimal commas.
const Separators = "\t;,|"

// Text decodes UTF-8, or UTF-16 with a byte order mark, and ends every line with \n.
// It reports false, and reads no further, if there are more than limit bytes.
func Text(r io.Reader, limit int) (text string, fits bool, err error) {
	var all strings.Builder
	decoded := transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	if _, err := io.Copy(&all, io.LimitReader(decoded, int64(limit)+1)); err != nil || all.Len() > limit {
		return "", false, err
	}
	return strings.ReplaceAll(strings.ReplaceAll(all.String(), "\r\n", "\n"), "\r", "\n"), true, nil
}

// NewReader returns a reader of rows of any length.
func NewReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord = separator, -1
	r.TrimLeadingSpace = separator != '\t' // it would swallow empty fields
	r.LazyQuotes = true                    // people type 5" for inches
	return r
}

// SwallowsRows reports whether a record runs over lines because a quote is unmatched.
func SwallowsRows(record string, separator rune) bool {
	if !strings.Contains(strings.Trim(record, "\n"), "\n") {
		return false
	}
	r := NewReader(record, separator)
	r.LazyQuotes = false
	_, err := r.Read()
	return err != nil
}

// Plain removes the differences of case, spacing and Unicode form from a name.
func Plain(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(name)), " "))
}
