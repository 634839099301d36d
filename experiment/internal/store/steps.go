package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

const searchDir = "search"

// Search returns the part of the folder that has a search's steps, runs and warm-up.
func (f *Folder) Search() (*Folder, error) {
	part := *f
	part.part = searchDir
	if f.readOnly {
		return &part, nil
	}
	return &part, f.unsaved(os.MkdirAll(part.outcomes(), 0o777))
}

// Step is what a search decided after some rounds. With the steps saved, neither a cluster's
// tasks nor a later release need to search in the same way to know what each run is of.
type Step struct {
	// Leader is the point that seemed best, if any did. A point has the index of a value for
	// each parameter.
	Leader   []int
	Estimate float64 // of the leader's measure
	Meets    bool    // the leader seemed to meet the limits
	// The next round is the replications from First up to but not including End, at Points.
	// In the last step there are none, and the points are the finalists.
	Points     [][]int
	First, End int
}

var stepName = regexp.MustCompile(`^step-(\d{1,9})-[0-9a-f]{16}\.bin$`)

// SaveStep saves the n-th step, counting from 0.
func (f *Folder) SaveStep(n int, s Step) error {
	e := newEncoder(f.id)
	point := func(e *encoder, p []int) { putList(e, p, (*encoder).int) }
	point(e, s.Leader)
	e.float(s.Estimate)
	e.int(bitIf(s.Meets, 1))
	putList(e, s.Points, point)
	e.int(s.First)
	e.int(s.End)
	return f.put(filepath.Join(f.outcomes(), fmt.Sprint("step-", n)), e.data)
}

// Steps returns the saved steps by their numbers.
func (f *Folder) Steps() (map[int]Step, error) {
	if !f.readOnly {
		f.refresh()
	}
	entries, err := os.ReadDir(f.outcomes())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	steps := map[int]Step{}
	point := func(d *decoder) []int { return getList(d, (*decoder).int) }
	for _, entry := range entries {
		match := stepName.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		var s Step
		sound, err := f.get(filepath.Join(f.outcomes(), entry.Name()), func(d *decoder) {
			s = Step{point(d), d.float(), d.int() == 1, getList(d, point), d.int(), d.int()}
		})
		if err != nil {
			return nil, err
		}
		if n, _ := strconv.Atoi(match[1]); sound {
			steps[n] = s
		}
	}
	return steps, nil
}
