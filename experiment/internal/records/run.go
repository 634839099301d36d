package records

import (
	"cmp"

	"github.com/tocher-sim/tocher/internal/exhibit"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
)

// Run is the rows of one replication. Like its figures, they start afresh at a reset.
type Run struct {
	// KeepsResets is set once resets only divide the run into batches.
	KeepsResets bool

	folder *Folder
	sim    *kernel.Sim
	lead   []byte // the cells that every row begins with
	sheets []*sheet
	visits *visits
	// A reset takes effect at the next row. That of a GPSS program may follow its last run.
	wasReset bool
}

// A sheet is the header and the rows of one run for one file.
type sheet struct {
	*Spool
	file, header string
}

// Follow records a simulation, from before its model is built until it is closed.
func (f *Folder) Follow(sim *kernel.Sim, scenario string, withVisits bool) *Run {
	r := &Run{folder: f, sim: sim, lead: Int(Text(nil, scenario), sim.Config().Replication)}
	if withVisits {
		r.visits = newVisits(r)
		sim.Listen(note.Steps|note.Visits, r.visits.hear)
	}
	sim.Listen(note.Milestones, r.hear)
	return r
}

func (r *Run) hear(n *kernel.Note) {
	switch n.Action {
	case note.Added:
		if t, ok := n.Component.(exhibit.Tabulator); ok {
			r.addTable(t.Table())
		}
	case note.Resetting:
		if r.KeepsResets {
			return
		}
		if r.wasReset = true; r.visits != nil {
			r.visits.reset()
		}
	case note.Closing:
		if r.sim.Now() > r.sim.StatsSince() {
			r.applyReset()
		}
		if r.visits != nil && !r.wasReset {
			r.visits.close()
		}
	}
}

func (r *Run) applyReset() {
	if r.wasReset {
		r.wasReset = false
		r.Drop()
	}
}

func (r *Run) addSheet(file string, columns ...string) *sheet {
	s := &sheet{r.folder.NewSpool(), file, Header(append([]string{"scenario", "replication"}, columns...)...)}
	s.Tail, r.sheets = []byte(s.header), append(r.sheets, s)
	return s
}

// begin returns the sheet's tail with the start of a new row, which end takes back.
func (r *Run) begin(s *sheet) []byte {
	r.applyReset()
	return append(s.Tail, r.lead...)
}

func (r *Run) end(s *sheet, row []byte) {
	if s.Tail = EndRow(row); s.Spill() != nil {
		r.sim.Stop() // or a long run would go on in vain
	}
}

// Drop forgets the rows so far.
func (r *Run) Drop() {
	for _, s := range r.sheets {
		s.clear()
		s.Tail = append(s.Tail, s.header...)
	}
}

// Seal is called once the simulation is closed. It returns the first failure to write.
func (r *Run) Seal() (err error) {
	r.sim, r.visits = nil, nil
	for _, s := range r.sheets {
		err = cmp.Or(err, s.seal())
	}
	return err
}
