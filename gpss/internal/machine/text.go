package machine

import (
	"math"

	"github.com/tocher-sim/tocher/internal/fault"
)

// A text travels as a NaN that holds its index, so that every value is a float64.
const (
	textBits    = 0x7ffc << 48
	madeBit     = 1 << 40 // the index is in the heap, and not among the model's constants
	unspecified = 1 << 41
)

// The limits on one string and on all that are in use, in bytes.
const (
	maxText  = 1 << 20
	maxTexts = 256 << 20

	textOverhead = 32
)

func boxed(index uint64) float64 { return math.Float64frombits(textBits | index) }
func unboxed(v float64) uint64   { return math.Float64bits(v) &^ textBits }

func isUnspecified(v float64) bool { return unboxed(v) == unspecified && math.IsNaN(v) }

// A textHeap holds the strings that a run has made. Those no longer in use are collected
// when a transaction next enters a block, since no expression is half evaluated then.
type textHeap struct {
	texts   []madeText
	free    []int
	size    int
	allowed int // the size at which to collect
	crowded bool
}

type madeText struct {
	text         string
	taken, found bool
	pinned       bool // an experiment made it, and may hold it in the middle of an expression
}

// Text returns the text that v stands for, if it is one.
func (m *Machine) Text(v float64) (string, bool) {
	switch index := unboxed(v); {
	case !math.IsNaN(v):
		return "", false
	case index == unspecified:
		return "UNSPECIFIED", true
	case index&madeBit != 0:
		return m.heap.texts[index&^madeBit].text, true
	default:
		return m.Texts[index], true
	}
}

// checkLength comes before a string is built.
func (m *Machine) checkLength(bytes float64) {
	if bytes > maxText {
		m.stopFor(fault.ErrOverloaded, "a string would be longer than %d MiB", maxText>>20)
	}
}

func (m *Machine) newText(text string) float64 {
	h := &m.heap
	m.checkLength(float64(len(text)))
	m.spend(len(text) / 16)
	if h.size += len(text) + textOverhead; h.size > maxTexts {
		m.stopFor(fault.ErrOverloaded, "the strings would take more than %d MiB", maxTexts>>20)
	}
	if h.size > max(h.allowed, maxText) {
		h.crowded, m.watched = true, true
	}
	i := len(h.texts)
	if last := len(h.free) - 1; last >= 0 {
		i, h.free = h.free[last], h.free[:last]
	} else {
		h.texts = append(h.texts, madeText{})
	}
	h.texts[i] = madeText{text: text, taken: true, pinned: m.control.conducting && !m.control.running}
	return boxed(madeBit | uint64(i))
}

func (m *Machine) collectTexts() {
	h, searched := &m.heap, 0
	find := func(values ...float64) {
		searched += len(values)
		for _, v := range values {
			if math.IsNaN(v) && unboxed(v)&madeBit != 0 {
				h.texts[unboxed(v)&^madeBit].found = true
			}
		}
	}
	find(m.slots...)
	for _, n := range m.names {
		find(n.value)
	}
	for _, c := range m.savevalues.all {
		find(c.value)
	}
	for _, x := range m.matrices.all {
		find(x.cells...)
	}
	for x := range m.transactions() {
		searched += 8
		for _, p := range x.parameters {
			find(p.value)
		}
	}
	for i := range h.texts {
		t := &h.texts[i]
		if t.taken && !t.found && !t.pinned {
			h.size -= len(t.text) + textOverhead
			*t, h.free = madeText{}, append(h.free, i)
		}
		t.found = false
	}
	h.crowded, h.allowed = false, min(2*h.size+4*searched, (h.size+maxTexts)/2)
}
