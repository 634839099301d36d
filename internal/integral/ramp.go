package integral

// Ramp is a value that changes steadily between changes, and stops at 0 and at Most.
// The zero Ramp is 0 from time 0.
type Ramp struct {
	Most               float64
	value, rate, since float64
	area               float64 // up to since
	low, high          float64 // of this lap
}

// At returns the value and the area under it at a time, which is not before the last change.
func (r *Ramp) At(t float64) (value, area float64) {
	elapsed := t - r.since
	free := r.value + r.rate*elapsed
	value, moving := min(max(free, 0), r.Most), elapsed
	if value != free && r.rate != 0 {
		moving = (value - r.value) / r.rate
	}
	return value, r.area + (r.value+value)/2*moving + value*(elapsed-moving)
}

// Rate returns the rate that was last set.
func (r *Ramp) Rate() float64 { return r.rate }

// Set changes the value and its rate at time now.
func (r *Ramp) Set(now, value, rate float64) {
	before, area := r.At(now)
	r.value, r.rate, r.since, r.area = value, rate, now, area
	r.low, r.high = min(r.low, before, value), max(r.high, before, value)
}

// Reset starts the area afresh.
func (r *Ramp) Reset(now float64) {
	r.value, _ = r.At(now)
	r.since, r.area = now, 0
}

// Lap returns the extremes from the last Lap up to a time, and starts a new one there.
func (r *Ramp) Lap(t float64) (low, high float64) {
	value, _ := r.At(t)
	low, high = min(r.low, value), max(r.high, value)
	r.low, r.high = value, value
	return low, high
}
