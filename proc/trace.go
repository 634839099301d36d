package proc

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/rs/zerolog"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/trace"
)

// TraceTo writes all that happens to w, as JSON lines with the run's id and the
// model time. Tracing never changes a result.
//
// The lines are buffered, and flushed whenever a run returns. An error from w stops
// the run and is its error. [Sim.Close] writes the last line, without which a trace
// counts as truncated: call it before closing w, and then check [Sim.Err].
func TraceTo(w io.Writer, filters ...TraceFilter) Option {
	return traceBuffered(w, filters, func(s *Sim, out *traceBuffer) func(trace.Event) {
		encoder := trace.NewEncoder(zerolog.New(out), s.Identity().ID().String())
		return func(e trace.Event) {
			if !encoder.Encode(e) {
				out.fail(errors.New("zerolog's global level is Disabled"))
			}
		}
	})
}

// TraceText is [TraceTo] for people: it writes the same events in aligned columns.
func TraceText(w io.Writer, filters ...TraceFilter) Option {
	return traceBuffered(w, filters, func(_ *Sim, out *traceBuffer) func(trace.Event) {
		return func(e trace.Event) { fmt.Fprintln(out, e) }
	})
}

// Trace sends the lines of [TraceTo] to a logger of your own, with no level. A
// logger does not tell its caller of write errors, so use TraceTo for a file.
func Trace(logger zerolog.Logger, filters ...TraceFilter) Option {
	return afterNew(func(s *Sim) {
		if logger.GetLevel() != zerolog.Disabled {
			encoder := trace.NewEncoder(logger, s.Identity().ID().String())
			s.follow(filters, func(e trace.Event) { encoder.Encode(e) })
		}
	})
}

// Logf adds a line of the model's own to the trace, with p as its entity. With no
// trace it formats nothing.
func (p *Process) Logf(format string, args ...any) { p.Sim().logf(p.core(), format, args...) }

// Logf is [Process.Logf] for a line that has no entity, as from an event.
func (s *Sim) Logf(format string, args ...any) { s.logf(nil, format, args...) }

func (s *Sim) logf(p *kernel.Process, format string, args ...any) {
	if s.core().Wants(note.Steps) {
		s.core().Note(kernel.Note{Action: note.Log, Process: p, Detail: fmt.Sprintf(format, args...)})
	}
}

// follow hands write the first line, the events that pass the filters, and at
// Close the last line.
func (s *Sim) follow(filters []TraceFilter, write func(trace.Event)) {
	core := s.core()
	for _, f := range filters {
		if f.fault != "" {
			core.Misuse("", "%s", f.fault)
		}
	}
	if id, undated := s.Identity(), write; !id.Epoch.IsZero() {
		write = func(e trace.Event) {
			e.Date = id.Date(e.Time)
			undated(e)
		}
	}
	write(trace.First(core))
	var namer trace.Namer
	core.Listen(note.Steps, func(n *kernel.Note) {
		for _, f := range filters {
			if f.keep != nil && !f.keep(n) {
				return
			}
		}
		write(namer.Event(n))
	})
	core.AfterRun(func() error {
		if core.Closed() {
			write(trace.Last(core))
		}
		return nil
	})
}

func traceBuffered(w io.Writer, filters []TraceFilter, form func(*Sim, *traceBuffer) func(trace.Event)) Option {
	return afterNew(func(s *Sim) {
		if s.core().Given("", "trace's writer", w != nil) {
			out := &traceBuffer{sim: s, buffer: bufio.NewWriterSize(w, 64<<10)}
			s.follow(filters, form(s, out))
			s.core().AfterRun(out.flush)
		}
	})
}

// traceBuffer takes a line at a time. Its first error stops the run, and nothing
// is taken after it, so a trace that has lost a line has no last line either.
type traceBuffer struct {
	sim    *Sim
	buffer *bufio.Writer
	err    error
}

// Write returns no error, which zerolog would only print.
func (b *traceBuffer) Write(line []byte) (int, error) {
	if len(line) > trace.MaxLine {
		b.fail(fmt.Errorf("a line has %d bytes, and the limit is %d", len(line), trace.MaxLine))
	} else if b.err == nil {
		if _, err := b.buffer.Write(line); err != nil {
			b.fail(err)
		}
	}
	return len(line), nil
}

func (b *traceBuffer) fail(err error) {
	if b.err == nil {
		b.err = fmt.Errorf("writing the trace: %w", err)
		b.sim.Stop()
	}
}

func (b *traceBuffer) flush() error {
	if err := b.buffer.Flush(); err != nil {
		b.fail(err)
	}
	return b.err
}
