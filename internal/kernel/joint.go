package kernel

// A Joint is several requests that are granted together or not at all.
type Joint interface {
	Parts() []Case
	// Check and Try are like a Trigger's.
	Check(e *Entity) bool
	Try(e *Entity) bool
	// Joined is given the first of the parts, once those that ask for any units are in their lines.
	Joined(first *Request)
}

// A Group is what a line knows of the joint requests that it has had.
type Group struct {
	Loose    bool // one of them could overtake, by heading another of its lines
	Anywhere bool // and that line need not be of this one's group
	// The lines that have been asked for together make a group, of which one is the leader.
	Leader    *Line
	Followers []*Line
}

// Propose returns the first of the parts of a joint request. They are linked as if they
// were in line, so that a desk can see the others. Accept or Decline must follow.
func (e *Entity) Propose(parts []Case) (first *Request) {
	link := &first
	for _, c := range parts {
		r := e.addRequest(link, Over, 0)
		r.Value.Line, r.Value.Arg, r.Value.Joint, r.Size = c.Line(), c.Line().Keep(c.arg), true, c.units()
		link = &r.Value.Sibling
	}
	return first
}

// Accept ends a proposal that has been met.
func (e *Entity) Accept(first *Request) {
	e.waits = first
	e.collect()
}

// Decline ends one that has not.
func (e *Entity) Decline(first *Request) {
	for r := first; r != nil; r = first {
		r.Value.Line.drop(r)
		first = r.Value.Sibling
		e.sim.recycle(r)
	}
}

// joinAll puts the parts of a joint request in their lines, from link on.
func (e *Entity) joinAll(link **Request, j Joint, index int) {
	first := link
	for _, c := range j.Parts() {
		if c.units() > 0 {
			link = &c.Line().join(e, link, c.units(), c.arg, index, true).Value.Sibling
			c.Line().Touch()
		}
	}
	if *first != nil {
		j.Joined(*first)
	}
}

// GrantJoint grants all the parts of the request that r is one of, and has their desks give them.
func (e *Entity) GrantJoint(r *Request) {
	e.endWait(r)
	e.chosen = r.Value.Index
	e.WithdrawOthers(r)
	for part := range e.Requests() {
		part.Value.Status = Over
		part.Value.Line.leave(part, true)
	}
	e.readyOrHold()
	for part := range e.Requests() {
		part.Value.Line.desk.Give(part)
		part.Value.Line.Touch()
	}
}
