package machine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/gpss/internal/folder"
	"github.com/tocher-sim/tocher/internal/fault"
)

// GPSS World's codes for the use of a data stream that is not open.
const (
	readFailed  = 22
	writeFailed = 32
	closeFailed = 43
	seekFailed  = 51
)

const maxDataStreams = 1000

type dataStreams struct {
	open  map[int]*dataStream
	codes map[int]int // the first error of each, until it is closed
	size  int         // of what has been written
}

// A dataStream shares its lines with its file, until it does more than add to their end.
type dataStream struct {
	file            *folder.File // nil for one in memory
	lines           []string
	position        int // from 0
	shared, changed bool
	transient       int // its part of the size that closing gives back
}

// useData is OPEN, CLOSE, READ, WRITE and SEEK.
func (m *Machine) useData(x *xact, b *block) {
	number, failed := m.dataNumber(b.B), false
	switch b.Verb {
	case compile.Open:
		m.openData(number, m.text(b.A))
	case compile.Close:
		code := m.closeData(number)
		if failed = code != 0; b.A != nil {
			*m.slot(x, b.A) = float64(code)
		}
	case compile.Read:
		line, ok := m.readData(number)
		if failed = !ok; ok {
			*m.slot(x, b.A) = m.newText(line)
		}
	case compile.Write:
		failed = m.writeData(number, m.text(b.A), b.Words[3] == "OFF") != 0
	default:
		m.seekData(number, m.integer(b.A))
	}
	if failed {
		m.branch(x, b.C)
	}
}

// callData is the same five as procedures.
func (m *Machine) callData(u compile.Utility, args []*compile.Expr) float64 {
	switch number := m.dataNumber(args[0]); u {
	case compile.OpenStream:
		m.openData(number, m.text(args[1]))
		return 0
	case compile.CloseStream:
		return float64(m.closeData(number))
	case compile.ReadStream:
		line, _ := m.readData(number)
		return m.newText(line)
	case compile.WriteStream:
		return float64(m.writeData(number, m.text(args[1]), false))
	default:
		return float64(m.seekData(number, m.integer(args[1])))
	}
}

func (m *Machine) dataNumber(e *compile.Expr) int {
	if m.data.open == nil {
		m.data.open, m.data.codes = map[int]*dataStream{}, map[int]int{}
	}
	return m.atLeast(1, m.integerOr(e, 1), "the number of a data stream")
}

// dataStream returns an open stream. If there is none, it keeps the error code and returns nil.
func (m *Machine) dataStream(number, code int) *dataStream {
	s := m.data.open[number]
	if s == nil && len(m.data.codes) < maxDataStreams {
		m.data.codes[number] = cmp.Or(m.data.codes[number], code)
	}
	return s
}

func (m *Machine) openData(number int, name string) {
	if m.data.open[number] != nil {
		return
	}
	if len(m.data.open) == maxDataStreams {
		m.stopFor(fault.ErrOverloaded, "more than %d data streams would be open", maxDataStreams)
	}
	s := new(dataStream)
	if name = strings.TrimSpace(name); name != "" {
		file, err := m.Folder.Open(name)
		if err != nil {
			m.stop("cannot open %.200q: %v", name, err)
		}
		s.file, s.lines, s.shared = file, file.Lines, true
		for _, other := range m.data.open {
			if other.file == file {
				s.lines = slices.Clip(s.lines) // only one of them may add lines in place
			}
		}
	}
	m.data.open[number] = s
}

func (m *Machine) closeData(number int) (code int) {
	if s := m.dataStream(number, closeFailed); s != nil {
		if m.data.size -= s.transient; s.file != nil && s.changed {
			s.file.Lines, s.file.Changed = s.lines, true
		}
	}
	code = m.data.codes[number]
	delete(m.data.open, number)
	delete(m.data.codes, number)
	return code
}

// closeAllData keeps what a program wrote and never closed, which GPSS World loses.
func (m *Machine) closeAllData() {
	for _, number := range slices.Sorted(maps.Keys(m.data.open)) {
		if s := m.data.open[number]; !m.Exact && m.fault == nil {
			if s.file != nil && s.changed {
				m.differ(lostData, "it loses what was written to data stream %d, which is never closed", number)
			}
			m.closeData(number)
		}
	}
}

func (m *Machine) readData(number int) (line string, ok bool) {
	s := m.dataStream(number, readFailed)
	if s == nil || s.position >= len(s.lines) {
		return "", false
	}
	s.position++
	return s.lines[s.position-1], true
}

// seekData returns the line that the stream was at.
func (m *Machine) seekData(number, line int) (was int) {
	if s := m.dataStream(number, seekFailed); s != nil {
		was, s.position = s.position+1, max(line, 1)-1
	}
	return was
}

func (m *Machine) writeData(number int, line string, replace bool) (code int) {
	s := m.dataStream(number, writeFailed)
	if s == nil {
		return writeFailed
	}
	if s.shared && (s.position < len(s.lines) || len(s.lines) == cap(s.lines)) {
		m.growData(s, len(s.lines)*folder.LineOverhead, true)
		m.spend(len(s.lines) / 16)
		s.lines, s.shared = slices.Clone(s.lines), false
	}
	if replace {
		added := min(max(0, s.position+1-len(s.lines)), folder.MaxSize)
		m.growData(s, added*folder.LineOverhead, s.file == nil)
		s.lines = append(s.lines, make([]string, added)...)
		m.growData(s, len(line)-len(s.lines[s.position]), s.file == nil)
		s.lines[s.position] = line
	} else {
		s.position = min(s.position, len(s.lines))
		m.growData(s, len(line)+folder.LineOverhead, s.file == nil)
		m.spend((len(s.lines) - s.position) / 16)
		s.lines = slices.Insert(s.lines, s.position, line)
	}
	s.position, s.changed = s.position+1, true
	return 0
}

func (m *Machine) growData(s *dataStream, bytes int, transient bool) {
	if transient {
		s.transient += bytes
	}
	if m.data.size += bytes; m.data.size > folder.MaxSize {
		m.stopFor(fault.ErrOverloaded, "what is written to data streams would take more than %d MiB", folder.MaxSize>>20)
	}
}
