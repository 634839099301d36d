package trace

import (
	"math"
	"strconv"
	"time"

	"github.com/rs/zerolog"
)

// Encoder logs the events of one run as JSON lines.
type Encoder struct {
	logger zerolog.Logger
	lines  int

	// Numbers are formatted here, out of reach of zerolog.FloatingPointPrecision,
	// and the time only once for each instant.
	now                  float64
	time, date, duration []byte
}

// NewEncoder returns an encoder for the run with the given id.
func NewEncoder(logger zerolog.Logger, run string) *Encoder {
	return &Encoder{logger: logger.With().Int("v", Version).Str("run", run).Logger(), now: math.NaN()}
}

// Encode logs e, and reports whether the logger took it.
func (c *Encoder) Encode(e Event) bool {
	c.lines++
	line := c.logger.Log()
	if line == nil {
		return false
	}
	if e.Time != c.now {
		c.now, c.time = e.Time, appendNumber(c.time[:0], e.Time)
		if !e.Date.IsZero() {
			c.date = e.Date.AppendFormat(c.date[:0], time.RFC3339Nano)
		}
	}
	line.RawJSON("t", c.time)
	if e.Entity != "" {
		line.Str("entity", e.Entity)
	}
	line.Str("action", string(e.Action))
	if e.Resource != "" {
		line.Str("resource", e.Resource)
	}
	if e.counts() {
		line.Int("units", e.Units)
	}
	if e.Lasts() {
		c.duration = appendNumber(c.duration[:0], e.Duration)
		line.RawJSON("duration", c.duration)
	}
	if e.Detail != "" {
		line.Str("detail", e.Detail)
	}
	// It comes after the fields by which a reader knows the opening line.
	if !e.Date.IsZero() {
		line.Bytes("date", c.date)
	}
	if e.Action == Close {
		line.Int("lines", c.lines)
	}
	line.Send()
	return true
}

// Infinity stands for an endless duration, which JSON has no number for.
const Infinity = `"+Inf"`

func appendNumber(to []byte, x float64) []byte {
	switch {
	case math.IsInf(x, 1):
		return append(to, Infinity...)
	case x >= 1e-6 && x < 1e21:
		return strconv.AppendFloat(to, x, 'f', -1, 64)
	}
	return strconv.AppendFloat(to, x, 'g', -1, 64)
}
