package store

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sync"
	"time"
)

// An outcome waits for company for a hundredth of the time that the run has lasted,
// within these bounds. So a crash costs little, and a week's run makes few files.
const shortestWait, longestWait = 200 * time.Millisecond, time.Minute

// fullBatch is the size in bytes at which a file is written without waiting.
const fullBatch = 1 << 20

// Writer saves outcomes, many to a file. It is safe for concurrent use.
type Writer struct {
	folder *Folder
	began  time.Time
	failed func(error)
	writes sync.WaitGroup

	mu      sync.Mutex
	batches map[string]*batch
	err     error
}

// batch is a file that has yet to be written.
type batch struct {
	*encoder
	kind        string
	first, last Key
	timer       *time.Timer
}

// Writer returns a writer, which calls failed as soon as it cannot save.
func (f *Folder) Writer(failed func(error)) *Writer {
	return &Writer{folder: f, began: time.Now(), failed: failed, batches: map[string]*batch{}}
}

// Add saves an outcome soon. Failures get files of their own, which a user can delete
// to have them tried again.
func (w *Writer) Add(key Key, outcome Outcome) {
	kind := "done"
	if outcome.Failure != "" {
		kind = "failed"
	}
	w.mu.Lock()
	b := w.batches[kind]
	if b == nil {
		b = &batch{encoder: newEncoder(w.folder.id), kind: kind, first: key, last: key}
		w.batches[kind] = b
		w.writes.Add(1)
		b.timer = time.AfterFunc(min(max(time.Since(w.began)/100, shortestWait), longestWait), func() { w.write(b) })
	}
	b.first, b.last = min(b.first, key), max(b.last, key)
	b.int(key)
	b.outcome(outcome)
	full := len(b.data) >= fullBatch
	w.mu.Unlock()
	if full {
		w.write(b)
	}
}

// write does nothing for a batch that is already on its way.
func (w *Writer) write(b *batch) {
	w.mu.Lock()
	if b == nil || w.batches[b.kind] != b {
		w.mu.Unlock()
		return
	}
	delete(w.batches, b.kind)
	b.timer.Stop()
	w.mu.Unlock()

	defer w.writes.Done()
	stem := filepath.Join(w.folder.outcomes(), fmt.Sprintf("%s-%d-%d", b.kind, b.first, b.last))
	if err := w.folder.put(stem, b.data); err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.err = cmp.Or(w.err, err)
		w.failed(w.err)
	}
}

// Close saves what is waiting, and returns the first error. Add must have returned.
func (w *Writer) Close() error {
	w.mu.Lock()
	done, failed := w.batches["done"], w.batches["failed"]
	w.mu.Unlock()
	w.write(done)
	w.write(failed)
	w.writes.Wait()
	return w.err
}
