package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

// Key is the place of an outcome in a study: its replication times the number of
// scenarios, plus its scenario.
type Key = int

// Selection is the keys from First to Last, both included, that Has accepts.
type Selection struct {
	First, Last Key
	Has         func(Key) bool
}

// segment is a file of outcomes, whose name gives its least and greatest key.
type segment struct {
	name        string
	first, last Key
}

var segmentName = regexp.MustCompile(`^(?:done|failed)-(\d{1,18})-(\d{1,18})-[0-9a-f]{16}\.bin$`)

// segments lists the files that may hold some of the selection, by their first key.
func (f *Folder) segments(sel Selection) ([]segment, error) {
	entries, err := os.ReadDir(f.outcomes())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var found []segment
	for _, entry := range entries {
		if match := segmentName.FindStringSubmatch(entry.Name()); match != nil {
			first, _ := strconv.Atoi(match[1])
			last, _ := strconv.Atoi(match[2])
			if first <= sel.Last && last >= sel.First {
				found = append(found, segment{entry.Name(), first, last})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b segment) int { return cmp.Compare(a.first, b.first) })
	return found, nil
}

// load returns the selected outcomes of a file, or none if it is damaged.
func (f *Folder) load(s segment, sel Selection) (map[Key]Outcome, error) {
	outcomes := map[Key]Outcome{}
	sound, err := f.get(filepath.Join(f.outcomes(), s.name), func(d *decoder) {
		for len(d.data) > 0 {
			key, outcome := d.int(), d.outcome()
			if key < s.first || key > s.last {
				d.fail()
			} else if key >= sel.First && key <= sel.Last && sel.Has(key) {
				outcomes[key] = outcome
			}
		}
	})
	if !sound {
		return nil, err
	}
	return outcomes, nil
}

// Reader hands out saved outcomes. If they are taken in about the order of their
// keys, only a few files are in memory at a time. It is safe for concurrent use.
type Reader struct {
	folder *Folder
	sel    Selection

	mu     sync.Mutex
	unread []segment
	loaded map[Key]Outcome
	err    error
}

// Reader returns a reader of what is saved by now.
func (f *Folder) Reader(sel Selection) *Reader {
	r := &Reader{folder: f, sel: sel, loaded: map[Key]Outcome{}}
	r.unread, r.err = f.segments(sel)
	return r
}

// Take returns an outcome, if it is saved. Each key can be taken once.
func (r *Reader) Take(key Key) (Outcome, bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.err == nil && len(r.unread) > 0 && r.unread[0].first <= key {
		var outcomes map[Key]Outcome
		outcomes, r.err = r.folder.load(r.unread[0], r.sel)
		r.unread = r.unread[1:]
		for key, outcome := range outcomes {
			// Where one machine failed and another did not, the fault was the machine's.
			if earlier, ok := r.loaded[key]; !ok || earlier.Failure != "" {
				r.loaded[key] = outcome
			}
		}
	}
	outcome, ok := r.loaded[key]
	delete(r.loaded, key)
	return outcome, ok, r.err
}

// Watch returns a function that tells found the keys in the files that have appeared
// since its last call. A key that was saved twice is told twice.
func (f *Folder) Watch(sel Selection, found func(Key)) func() error {
	seen := map[string]bool{}
	return func() error {
		if err := f.files.Check(); err != nil {
			return err // whoever else is to do the work will refuse it
		}
		f.refresh()
		segments, err := f.segments(sel)
		for _, s := range segments {
			if seen[s.name] {
				continue
			}
			outcomes, err := f.load(s, sel)
			if err != nil {
				return err
			}
			seen[s.name] = outcomes != nil
			for key := range outcomes {
				found(key)
			}
		}
		return err
	}
}

// refresh has an NFS client forget what it knows of the outcomes' directory, which it
// does when it changes that directory itself. Otherwise files from other machines can
// stay unseen for a minute.
func (f *Folder) refresh() {
	if file, err := os.CreateTemp(f.outcomes(), ".unfinished-"); err == nil {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}
}
