package replay

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/trace"
)

// ErrForeign is a file that holds something other than a trace.
var ErrForeign = errors.New("not a Tocher trace")

// Reader reads a trace of one run, or of several that follow each other.
type Reader struct {
	name    string
	scanner *bufio.Scanner
	line    int    // the number of the last line read
	text    []byte // that line
	record  record // and what it says
	run     string // the id of the run that is open, or was last
	open    bool
	count   int     // the lines of that run so far
	clashes clashes // in that run
}

// record is a line as it is stored. Other fields, such as those that a logger
// adds, are ignored.
type record struct {
	Version  *float64  `json:"v"`
	Run      string    `json:"run"`
	Time     *float64  `json:"t"`
	Entity   string    `json:"entity"`
	Action   string    `json:"action"`
	Resource string    `json:"resource"`
	Units    whole     `json:"units"`
	Duration *duration `json:"duration"`
	Detail   string    `json:"detail"`
	Lines    whole     `json:"lines"`
}

// whole is a count, which a data frame may have written back as 2.0.
type whole int

func (w *whole) UnmarshalJSON(text []byte) error {
	n, err := strconv.Atoi(string(bytes.TrimSuffix(text, []byte(".0"))))
	if err != nil {
		return errors.New(`"units" or "lines" is not a whole number`)
	}
	*w = whole(n)
	return nil
}

type duration float64

func (d *duration) UnmarshalJSON(text []byte) error {
	if string(text) == trace.Infinity {
		*d = duration(math.Inf(1))
		return nil
	}
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return errors.New(`"duration" is not a number`)
	}
	*d = duration(x)
	return nil
}

// NewReader returns a reader of r, whose errors start with name.
func NewReader(name string, r io.Reader) *Reader {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, 64<<10), trace.MaxLine+len("\r"))
	return &Reader{name: name, scanner: scanner}
}

// Place returns the file and line of the last event read.
func (r *Reader) Place() string { return r.name + ":" + strconv.Itoa(r.line) }

// Next returns the next event, or io.EOF at the end of a whole trace.
func (r *Reader) Next() (trace.Event, error) { return r.next(nil) }

// next takes over the decoding of twin's last line if its own is the same, as
// nearly all are when two traces are compared.
func (r *Reader) next(twin *Reader) (trace.Event, error) {
	if err := r.scan(); err != nil {
		return trace.Event{}, err
	}
	if !r.open {
		r.clashes = clashesIn(r.text)
	}
	r.text = r.clashes.without(r.text)
	if twin != nil && bytes.Equal(twin.text, r.text) {
		r.record = twin.record
	} else if err := r.decode(); err != nil {
		return trace.Event{}, err
	}
	c := &r.record
	e := trace.Event{Time: *c.Time, Entity: c.Entity, Action: note.Action(c.Action),
		Resource: c.Resource, Units: int(c.Units), Detail: c.Detail}
	if c.Duration != nil {
		e.Duration = float64(*c.Duration)
	} else if e.Action == note.Wait && e.Lasts() {
		e.Duration = math.NaN() // the format lets a timeout leave it out
	}
	return e, r.follow(e.Action)
}

// scan moves to the next line that is not blank.
func (r *Reader) scan() error {
	// After a read error the scanner goes on to what may be half a line.
	for r.scanner.Scan() && r.scanner.Err() == nil {
		r.line++
		if r.text = bytes.TrimSpace(r.scanner.Bytes()); len(r.text) > 0 {
			return nil
		}
	}
	r.text = nil
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		r.line++
		return r.malformed(fmt.Sprintf("the line is longer than the limit of %d bytes", trace.MaxLine))
	case err != nil:
		return fmt.Errorf("%s: %w", r.name, err)
	case r.run == "":
		return fmt.Errorf("%s: truncated: the file is empty", r.name)
	case r.open:
		return r.errorf("truncated: the run has no closing line; the file was cut, or Sim.Close was not called before it was closed")
	}
	return io.EOF
}

func (r *Reader) decode() error {
	r.record = record{}
	err := json.Unmarshal(r.text, &r.record)
	c := &r.record
	// A field of the wrong type leaves the others decoded, so the version comes
	// first: a newer format may have changed that type.
	if c.Version != nil && *c.Version > trace.Version && (c.Run != "" || r.run != "") {
		return r.errorf("the trace has format version %v, and this Tocher reads version %d: use a newer Tocher", *c.Version, trace.Version)
	}
	var mistyped *json.UnmarshalTypeError
	var syntax *json.SyntaxError
	var problem string
	switch {
	case errors.As(err, &mistyped) && mistyped.Field != "":
		problem = fmt.Sprintf("%q has the wrong type", mistyped.Field)
	case r.text[0] != '{':
		problem = "the line is not a JSON object"
	case errors.As(err, &syntax) && r.cutShort():
		return r.errorf("truncated: the file ends in the middle of a line")
	case syntax != nil:
		problem = fmt.Sprintf("the line is not one whole JSON object (%v)", err)
	case err != nil:
		problem = err.Error()
	case c.Version == nil || c.Run == "" || c.Time == nil || c.Action == "":
		problem = `the line lacks one of "v", "run", "t" and "action"`
	case *c.Version != trace.Version:
		problem = fmt.Sprintf("there is no format version %v", *c.Version)
	default:
		return nil
	}
	return r.malformed(problem)
}

func (r *Reader) malformed(problem string) error {
	if r.run == "" {
		return r.errorf("%w: %s", ErrForeign, problem)
	}
	return r.errorf("damaged: %s", problem)
}

// cutShort reports whether the line is the file's last, and the start of a JSON value.
func (r *Reader) cutShort() bool {
	err := json.NewDecoder(bytes.NewReader(r.text)).Decode(new(json.RawMessage))
	return err == io.ErrUnexpectedEOF && !r.scanner.Scan()
}

// follow checks that the line comes where it may.
func (r *Reader) follow(action note.Action) error {
	switch {
	case action == trace.Open && r.open:
		return r.errorf("a run opens before the last has closed: that one is truncated, or two simulations wrote at once")
	case action == trace.Open:
		r.run, r.open, r.count = r.record.Run, true, 0
	case !r.open:
		return r.errorf("truncated: the run has no opening line")
	case r.record.Run != r.run:
		return r.errorf("damaged: the line belongs to another run")
	}
	r.count++
	if action == trace.Close {
		if r.open = false; int(r.record.Lines) != r.count {
			return r.errorf("damaged: the run wrote %d lines, and the file has %d of it", r.record.Lines, r.count)
		}
	}
	return nil
}

func (r *Reader) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", r.Place(), fmt.Errorf(format, args...))
}
