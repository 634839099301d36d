// Package note is the vocabulary in which a run tells its listeners what happens.
package note

// Action is what a kernel.Note tells of.
type Action string

// The actions of the topic Steps. Their names are part of the trace format.
const (
	Start      Action = "start"     // an entity begins
	Advance    Action = "advance"   // it starts work of Duration
	Wait       Action = "wait"      // it joins the line of Resource, or waits for what Detail says
	Grant      Action = "grant"     // it gets Units of Resource
	Abandon    Action = "abandon"   // it leaves the line unserved
	TurnAway   Action = "turn-away" // the line is full
	Release    Action = "release"   // it gives Units back
	Timeout    Action = "timeout"   // its patience runs out
	Resume     Action = "resume"    // its code goes on after a wait
	Interrupt  Action = "interrupt" // it is sent an interrupt
	Prioritize Action = "priority"  // its priority becomes Units
	Evict      Action = "evict"     // it loses Units to a higher priority
	Pause      Action = "pause"     // an eviction or a breakdown holds it up
	Unpause    Action = "unpause"
	End        Action = "end"
	Killed     Action = "killed"
	Supply     Action = "supply"   // Resource gains Units
	Capacity   Action = "capacity" // its capacity becomes Units
	Down       Action = "down"
	Up         Action = "up"
	State      Action = "state"    // Units of Resource are now in the state that Detail names
	Event      Action = "event"    // a B event runs
	Activity   Action = "activity" // the C activity named by Resource runs
	Log        Action = "log"      // the model's own line, in Detail
)

// The actions of the other topics. End and Killed are also of the topic Visits.
const (
	Visit  Action = "visit"  // a grant by Line, other than after an eviction or past the line
	Depart Action = "depart" // an entity is done with the station of Line, whose units do not tell of that
	Moves  Action = "moves"  // something sets off, as Motion says

	Added     Action = "added"     // Component has been registered or, if that is nil, a Kind made
	Tick      Action = "tick"      // the clock is about to move to Duration, as a listener has asked to be told
	Resetting Action = "resetting" // the statistics are about to be reset
	Rewinding Action = "rewinding" // the clock is about to go back to 0
	Concluded Action = "concluded" // an interpreter has taken the figures of a run, which its next commands may clear
	Closing   Action = "closing"   // Close is about to begin
)

// ATimeout is the Detail of a Wait for a timeout.
const ATimeout = "a timeout"

// Topics is a set of the sorts of note that a listener wants.
type Topics uint8

// The topics, from the dearest to the cheapest.
const (
	Steps      Topics = 1 << iota // all that entities, events and resources do
	Motions                       // how things move about the floor
	Visits                        // where each entity is served, and its end
	Milestones                    // what happens to the simulation as a whole
)
