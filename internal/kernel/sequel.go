package kernel

// A Sequel is code that a case runs in its entity before the wait is over, such
// as the function of a meeting's leader.
type Sequel interface {
	Run()
	// Done is called when Run has returned or, if it waits by returning, when all that it began has ended.
	Done()
}

// A caller is where an entity goes on after a sequel that the kernel runs for it.
type caller struct {
	sequel Sequel
	body   Body
	chosen int16
}

// SetSequel is for a desk that is meeting or delivering e's request.
func (e *Entity) SetSequel(sequel Sequel) { e.More().sequel = sequel }

// followWithSequel runs the sequel of a blocking Select. An armed caller must first
// return, and the kernel then calls enterSequel.
func (e *Entity) followWithSequel() {
	if e.state == armed {
		e.state = diverted
		return
	}
	x := e.extras
	sequel := x.sequel
	x.sequel = nil
	x.nested++
	// Deferred, since the modeller may recover from a panic in it.
	defer func() {
		if x.nested--; e.state == running {
			sequel.Done()
		}
	}()
	sequel.Run()
}

func (e *Entity) enterSequel() {
	x := e.extras
	x.callers = append(x.callers, caller{x.sequel, e.body, e.chosen})
	e.body, x.sequel = sequelStart{}, nil
}

// sequelStart is the body that runs the latest sequel.
type sequelStart struct{}

func (sequelStart) Run(p *Process) {
	callers := p.e.extras.callers
	callers[len(callers)-1].sequel.Run()
}

// leaveSequel reports whether e was in a sequel, which has now ended.
func (e *Entity) leaveSequel() bool {
	x := e.extras
	if x == nil || len(x.callers) == 0 {
		return false
	}
	c := x.callers[len(x.callers)-1]
	x.callers = x.callers[:len(x.callers)-1]
	e.body, e.chosen = c.body, c.chosen
	c.sequel.Done()
	return true
}
