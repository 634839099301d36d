package stats

// Record is one component's figures at one moment.
type Record struct {
	Kind    string // such as "facility"; a report has one table for each kind
	Name    string
	Values  []Value
	Bins    []Bin // a histogram's counts, if it has any
	Subject Subject
	Load    Load // zero if it holds nobody up
}

// Subject says what sort of thing a [Record] describes.
type Subject int

// The subjects of a [Record]. Saved studies hold their numbers, so new ones go last.
const (
	Equipment Subject = iota // something that entities use or wait for
	Entities                 // all the entities of one name
	Statistic                // what the model itself measures, which reports put first
)

// Value is one named figure. Number is NaN for a mean of nothing. [Figure] makes one.
type Value struct {
	Name   string // in snake case, such as "mean_wait"
	Number float64
	Unit   Unit
	Role   Role
	// Line tells a component's further lines from its own, which is "". The figures
	// that share a Line are judged together.
	Line string
	// Absent is the figure in a run that never made the component. See [Value.WhenAbsent].
	Absent     float64
	Unfinished Unfinished
	Detail     bool // it is left out of text, though not out of JSON or CSV
}

// Unit tells a report how to print a [Value].
type Unit int

// The units of a [Value].
const (
	Real     Unit = iota // any number
	Count                // a whole number
	Time                 // in the model's unit of time
	Fraction             // from 0 to 1, printed as a percentage
)

// Number returns the figure with the given name, and whether there is one.
func (r Record) Number(name string) (float64, bool) {
	for _, v := range r.Values {
		if v.Name == name {
			return v.Number, true
		}
	}
	return 0, false
}

// Find returns the first figure that has the role in the given line, and whether there is one.
func (r Record) Find(role Role, line string) (Value, bool) {
	for _, v := range r.Values {
		if v.Role == role && v.Line == line {
			return v, true
		}
	}
	return Value{}, false
}
