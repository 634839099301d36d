// Package workbook reads a column of an Excel workbook as package input reads one of a CSV
// file. It is a package of its own so that other models do not link the library for workbooks.
//
// Cells are read by their values and not as they are shown: a date to the millisecond, a
// duration beyond 24 hours, a number with all its digits, and a formula by its result.
package workbook

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/xuri/excelize/v2"

	"github.com/tocher-sim/tocher/random/input"
)

const (
	maxFile     = 256 << 20
	maxUnpacked = 1 << 30
	maxPart     = 128 << 20 // for what is parsed whole, which is all but the cells and their text
	maxInMemory = 16 << 20  // a larger sheet is unpacked to a temporary file
)

// Load is [Read] from the file at path.
func Load(path, name string, options input.Options) (*input.Column, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > maxFile {
		return nil, tooLarge(path)
	}
	return read(path, f, name, options)
}

// Read finds a column in an .xlsx or .xlsm workbook. Anything else it takes for text, and
// passes to [input.Read]. It refuses a workbook of over 256 MiB, or 1 GiB unpacked.
func Read(r io.Reader, name string, options input.Options) (*input.Column, error) {
	return read("", r, name, options)
}

func read(file string, r io.Reader, name string, options input.Options) (*input.Column, error) {
	buffered := bufio.NewReader(r)
	switch start, _ := buffered.Peek(4); string(start) {
	case "PK\x03\x04":
	case "\xd0\xcf\x11\xe0":
		return nil, &input.Error{File: file, Problem: "the file is an old .xls workbook, or has a password; save it as .xlsx with none"}
	default:
		return input.ReadText(file, buffered, name, options)
	}
	packed, err := io.ReadAll(io.LimitReader(buffered, maxFile+1))
	if err != nil {
		return nil, err
	} else if len(packed) > maxFile {
		return nil, tooLarge(file)
	}
	b, err := open(packed)
	if err != nil {
		return nil, &input.Error{File: file, Problem: err.Error()}
	}
	defer b.Close()
	var sheets []input.Sheet
	for _, name := range b.GetSheetList() {
		visible, _ := b.GetSheetVisible(name)
		sheets = append(sheets, input.Sheet{Name: name, Hidden: !visible, Rows: b.rows(name)})
	}
	return input.ReadSheets(file, sheets, name, options)
}

func tooLarge(file string) error {
	return &input.Error{File: file, Problem: fmt.Sprintf("the file is over the limit of %d MiB", maxFile>>20)}
}

type book struct {
	*excelize.File
	survey
	from1904 bool
	stale    bool // the program that wrote it left its formulas for Excel to work out
}

func open(packed []byte) (*book, error) {
	found, err := surveyParts(packed)
	if err != nil {
		return nil, err
	}
	f, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxInMemory})
	b := &book{File: f, survey: found}
	if err == nil {
		err = b.prepare()
	}
	if err != nil {
		if f != nil {
			f.Close()
		}
		return nil, fmt.Errorf("the workbook cannot be read: %w", err)
	}
	return b, nil
}

func (b *book) prepare() error {
	properties, err := b.GetWorkbookProps()
	if err != nil {
		return err
	}
	calculation, err := b.GetCalcProps()
	if err != nil {
		return err
	}
	b.from1904 = properties.Date1904 != nil && *properties.Date1904
	b.stale = calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad
	if b.stale && b.largeFormulas {
		return fmt.Errorf("its formulas were saved without their values, in a sheet of over %d MiB; open it in a spreadsheet and save it", maxInMemory>>20)
	}
	return b.markTimes()
}
