package html

import (
	"math"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

// The window closes at the first of these limits. The kernel is then back on its fast path.
const (
	maxMarks = 70_000 // times that are kept, which is what the page's size goes by
	maxNotes = 300_000
	maxPolls = 2_000_000
	// Each reset of the statistics opens it anew, until this many times its limits are spent.
	maxWindows = 8
)

// Option is a setting of a [Recorder].
type Option func(*Recorder)

// Window chooses the period that the timeline, the Gantt chart and playback follow event by
// event. It ends early if it fills up, so to may be +Inf. By default it starts after the
// warm-up, at the last reset of the statistics.
func Window(from, to float64) Option {
	return func(r *Recorder) { r.window.wanted, r.window.chosen = period{from, to}, true }
}

type period struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

// digits returns how many significant digits tell the times of the period apart.
func (p period) digits() int {
	if !(p.To > p.From) {
		return allDigits
	}
	return int(min(17, 8+math.Log10(p.To/(p.To-p.From))))
}

// A window is the part of a run that is recorded event by event.
type window struct {
	recorder *Recorder
	wanted   period
	chosen   bool    // by the user
	spent    float64 // on earlier openings, as a share of the limits

	period   // so far
	opened   bool
	full     bool
	unlisten func() // nil unless it is open
	notes    int
	playback playback
	timeline timeline
	floor    floor
}

func (w *window) isOpen() bool { return w.unlisten != nil }

// restart drops what has been kept, and opens the window now or when its time comes.
func (w *window) restart(now float64) {
	w.close()
	r := w.recorder
	*w = window{recorder: r, wanted: w.wanted, chosen: w.chosen, spent: w.spent + w.used(), playback: newPlayback(r.stations), floor: floor{recorder: r}}
	if now >= w.wanted.From && now < w.wanted.To {
		w.open(now)
	}
	r.core().TickAt(0)
}

func (w *window) passWarmup(now float64) {
	if !w.chosen && w.spent < maxWindows {
		w.restart(now)
	}
}

func (w *window) rewind() {
	if !w.chosen {
		w.wanted.From = 0
	}
	w.restart(0)
	w.spent = 0
}

func (w *window) open(at float64) {
	w.opened, w.period, w.timeline = true, period{at, at}, newTimeline(w.recorder)
	w.unlisten = w.recorder.core().Listen(note.Steps, w.hear)
}

func (w *window) close() {
	if w.isOpen() {
		w.unlisten()
		w.unlisten = nil
		w.floor.close()
	}
}

func (w *window) hear(n *kernel.Note) {
	w.recorder.catchUp()
	w.timeline.hear(n)
	w.notes++
}

// used returns the share of its limits that the window has used.
func (w *window) used() float64 {
	return max(float64(w.playback.changes+w.timeline.marks+w.floor.marks)/maxMarks, float64(w.notes)/maxNotes, float64(w.playback.polls)/maxPolls)
}

// tick comes before the clock moves from now to a time, and returns when it wants to be called next.
func (w *window) tick(now, to float64) (next float64) {
	if !w.opened && now < w.wanted.To {
		if to < w.wanted.From {
			return w.wanted.From
		}
		w.open(w.wanted.From)
	}
	if !w.isOpen() {
		return math.Inf(1)
	}
	w.look(max(now, w.From))
	w.To = min(to, w.wanted.To)
	if w.full = w.used() >= 1 || w.timeline.isFull(); w.full || to > w.wanted.To {
		w.close()
	}
	return 0
}

// look reads the state that lasts from now until the next event.
func (w *window) look(now float64) {
	w.playback.poll(w.recorder.stations, now)
	w.timeline.look(now)
	w.floor.watch()
}

type windowData struct {
	period
	Opened bool `json:"opened"` // the run came to it
	Full   bool `json:"full"`
}

func (w *window) data(now float64) windowData {
	if w.isOpen() {
		w.look(now)
		w.To = now
	}
	return windowData{w.period, w.opened, w.full}
}
