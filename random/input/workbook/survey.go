package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// A survey has what excelize does not tell. In particular, it ends a damaged sheet early
// and reports nothing.
type survey struct {
	formulas      bool         // some sheet has one
	largeFormulas bool         // so has a sheet that is too large to calculate
	lastRows      map[int]bool // the numbers at which sheets end, with -1 if one is unknown
}

var (
	rowStart = regexp.MustCompile(`^row(?:\s[^>]*?)?\sr=["'](\d+)`)
	sheetEnd = regexp.MustCompile(`(worksheet|/)>\s*$`)
)

// surveyParts checks the sizes that the archive states before it unpacks anything.
// Package zip holds each part to its size and its checksum.
func surveyParts(packed []byte) (survey, error) {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return survey{}, fmt.Errorf("the workbook is damaged: %w", err)
	}
	var total uint64
	isWorkbook := false
	for _, part := range archive.File {
		name := strings.ToLower(part.Name)
		streamed := strings.HasPrefix(name, "xl/worksheets/sheet") || name == "xl/sharedstrings.xml"
		if total += min(part.UncompressedSize64, maxUnpacked+1); total > maxUnpacked {
			return survey{}, fmt.Errorf("the workbook unpacks to more than the limit of %d MiB", maxUnpacked>>20)
		} else if !streamed && part.UncompressedSize64 > maxPart {
			return survey{}, fmt.Errorf("the workbook's part %.60q unpacks to more than the limit of %d MiB", part.Name, maxPart>>20)
		}
		isWorkbook = isWorkbook || strings.Contains(name, "workbook") && strings.HasSuffix(name, ".xml")
	}
	if !isWorkbook {
		return survey{}, errors.New("the file is an archive, but not an .xlsx workbook; save it as .xlsx or CSV")
	}
	s := survey{lastRows: map[int]bool{0: true}}
	for _, part := range archive.File {
		if err := s.add(part); err != nil {
			return survey{}, fmt.Errorf("the workbook is damaged in %.60q: %w", part.Name, err)
		}
	}
	return s, nil
}

func (s *survey) add(part *zip.File) error {
	r, err := part.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	sheet := sheetScanner{lastRow: -1}
	name := strings.ToLower(part.Name)
	if !strings.Contains(name, "worksheets") || !strings.HasSuffix(name, ".xml") {
		_, err := io.Copy(io.Discard, r)
		return err
	} else if _, err := io.Copy(&sheet, r); err != nil {
		return err
	} else if !sheetEnd.Match(sheet.tail) {
		return io.ErrUnexpectedEOF
	}
	if sheet.rows {
		s.lastRows[sheet.lastRow] = true
	}
	s.formulas = s.formulas || sheet.formulas
	s.largeFormulas = s.largeFormulas || sheet.formulas && part.UncompressedSize64 > maxInMemory
	return nil
}

// A sheetScanner looks through a sheet's XML as it is written to it.
type sheetScanner struct {
	tail           []byte // kept, since a tag may be split between writes
	formulas, rows bool
	lastRow        int
}

func (s *sheetScanner) Write(p []byte) (int, error) {
	text := append(s.tail, p...)
	s.formulas = s.formulas || bytes.Contains(text, []byte("</f>")) || bytes.Contains(text, []byte(":f>"))
	if i := max(bytes.LastIndex(text, []byte("<row ")), bytes.LastIndex(text, []byte(":row "))); i >= 0 {
		s.lastRow = -1
		if number := rowStart.FindSubmatch(text[i+1:]); number != nil {
			s.lastRow, _ = strconv.Atoi(string(number[1]))
		}
	}
	s.rows = s.rows || bytes.Contains(text, []byte("row"))
	s.tail = text[:copy(text, text[max(0, len(text)-500):])]
	return len(p), nil
}
