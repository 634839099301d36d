package workbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/tocher-sim/tocher/random/input"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

// saved returns a workbook with the column x, whose cells have the given format.
func saved(format string, cells []any, edit func(*excelize.File)) []byte {
	f := excelize.NewFile()
	defer f.Close()
	cells = append([]any{"x"}, cells...)
	check(f.SetSheetCol("Sheet1", "A1", &cells))
	if format != "" {
		check(f.SetCellStyle("Sheet1", "A1", fmt.Sprint("A", len(cells)), must(f.NewStyle(&excelize.Style{CustomNumFmt: &format}))))
	}
	if edit != nil {
		edit(f)
	}
	return must(f.WriteToBuffer()).Bytes()
}

func expect(t *testing.T, book []byte, options input.Options, read func(*input.Column) ([]float64, error), want string) {
	t.Helper()
	options.Unit = time.Minute
	var values []float64
	column, err := Read(bytes.NewReader(book), "x", options)
	if err == nil {
		values, err = read(column)
	}
	if got := fmt.Sprint(values, err); !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCellsAreReadByValueAndNotAsShown(t *testing.T) {
	durations := (*input.Column).Durations
	for format, want := range map[string]string{
		"":             "[1.25 0.125]",
		"0":            "[1.25 0.125]",
		`0.0" days"`:   "[1.25 0.125]",
		"[Red]#,##0%":  "[1.25 0.125]",
		"h:mm":         "[1800 180]",
		"[h]":          "[1800 180]",
		"[$-409]mm:ss": "[1800 180]",
	} {
		expect(t, saved(format, []any{1.25, 0.125}, nil), input.Options{}, durations, want)
	}
	expect(t, saved("", []any{1.234, "2,5", "1.234"}, nil), input.Options{}, durations, "[1.234 2.5 1234]")
	expect(t, saved("", []any{1, "#DIV/0!"}, nil), input.Options{}, durations, `sheet "Sheet1": line 3, column "x": "#DIV/0!" is not`)
	expect(t, []byte("x\n1\n2\n"), input.Options{}, durations, "[1 2]")
}

func TestDatesAreTrueInBothSystems(t *testing.T) {
	origin := input.Options{Origin: time.Date(2024, 3, 4, 0, 0, 0, 0, time.UTC)}
	expect(t, saved("d/m/yy", []any{45355 + 1.5/1440, "2024-03-05 00:00"}, nil), origin, (*input.Column).Times, "[1.5 1440]")
	from1904 := true
	expect(t, saved("m/d/yy h:mm", []any{45355.5 - 1462}, func(f *excelize.File) {
		check(f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	}), origin, (*input.Column).Times, "[720]")
}

func TestFormulasWithNoSavedValueAreWorkedOut(t *testing.T) {
	expect(t, saved("h:mm", []any{0.125, nil, nil}, func(f *excelize.File) {
		check(f.SetCellFormula("Sheet1", "A3", "A2*2"))
		check(f.SetCellFormula("Sheet1", "A4", "A3+A3"))
	}), input.Options{}, (*input.Column).Durations, "[180 360 720]")
}

func TestTheSheetWithTheColumnIsFound(t *testing.T) {
	with := func(heading string) []byte {
		return saved("", []any{1, 2}, func(f *excelize.File) {
			must(f.NewSheet("May"))
			check(f.SetSheetCol("May", "A1", &[]any{heading, 7, 8}))
		})
	}
	numbers := (*input.Column).Numbers
	expect(t, with("y"), input.Options{}, numbers, "[1 2]")
	expect(t, with("x"), input.Options{}, numbers, `["Sheet1" "May"] all have such a column; set Options.Sheet`)
	expect(t, with("x"), input.Options{Sheet: "may"}, numbers, "[7 8]")
	expect(t, with("x"), input.Options{Sheet: "2"}, numbers, "[7 8]")
	expect(t, with("x"), input.Options{Sheet: "June"}, numbers, `no sheet is named "June"`)
}

// edited replaces some text in each part of a workbook.
func edited(book []byte, old, replacement string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, part := range must(zip.NewReader(bytes.NewReader(book), int64(len(book)))).File {
		text := string(must(io.ReadAll(must(part.Open()))))
		must(io.WriteString(must(w.Create(part.Name)), strings.Replace(text, old, replacement, 1)))
	}
	check(w.Close())
	return out.Bytes()
}

func TestDamageLosesNoRowsSilently(t *testing.T) {
	book := saved("", []any{1, 2, 4, 8}, nil)
	for _, damaged := range [][]byte{book[:len(book)/2], edited(book, "<v>2</v>", "<v>2\x01</v>"), edited(book, "</worksheet>", "<")} {
		expect(t, damaged, input.Options{}, (*input.Column).Numbers, "damaged")
	}
	expect(t, []byte("\xd0\xcf\x11\xe0...."), input.Options{}, nil, "save it as .xlsx")
}

func TestAWorkbookThatUnpacksTooFarIsRefusedUnread(t *testing.T) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	must(w.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: maxUnpacked + 1}))
	check(w.Close())
	expect(t, out.Bytes(), input.Options{}, nil, "more than the limit of 1024 MiB")
}

func TestOtherModelsDoNotLinkExcelize(t *testing.T) {
	out := must(exec.Command("go", "list", "-deps", "..", "../../fit", "../../../experiment/cli").Output())
	if bytes.Contains(out, []byte("excelize")) {
		t.Error("they do")
	}
}

func BenchmarkMillion(b *testing.B) {
	f := excelize.NewFile()
	defer f.Close()
	w := must(f.NewStreamWriter("Sheet1"))
	check(w.SetRow("A1", []any{"id", "arrived", "service", "desk"}))
	for i := range int64(1_000_000) {
		check(w.SetRow(fmt.Sprint("A", i+2), []any{i, time.Unix(1.7e9+37*i, 0).UTC(), float64(i%1999) / 8, "post"}))
	}
	check(w.Flush())
	book := must(f.WriteToBuffer()).Bytes()
	for b.Loop() {
		must(must(Read(bytes.NewReader(book), "arrived", input.Options{Unit: time.Minute})).Gaps())
	}
}
