package records

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
)

// spoolSize is how much a spool keeps in memory.
const spoolSize = 64 << 10

// A Spool holds bytes until their turn comes: the latest in memory, and the rest in a file.
type Spool struct {
	// Tail is where to append. Call Spill afterwards.
	Tail []byte
	dir  string
	file *os.File
	path string
	err  error // the first
}

// NewSpool returns an empty spool, whose file goes with the folder's drafts.
func (f *Folder) NewSpool() *Spool { return &Spool{dir: f.drafts} }

// Spill moves a long tail to the file, and returns the first error that the spool has had.
func (s *Spool) Spill() error {
	if len(s.Tail) < spoolSize {
		return s.err
	}
	if s.file == nil && s.err == nil {
		// The file may become a published one, which os.CreateTemp would hide from colleagues.
		path := filepath.Join(s.dir, rand.Text()+".spool")
		if s.file, s.err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); s.err == nil {
			s.path = path
		}
	}
	if s.err == nil {
		_, s.err = s.file.Write(s.Tail)
	}
	s.Tail = s.Tail[:0]
	return s.err
}

// seal ends the writing. Many spools may wait at once, so they keep no file open.
func (s *Spool) seal() error {
	if s.file != nil {
		s.err, s.file = cmp.Or(s.err, s.file.Close()), nil
	}
	return s.err
}

// clear empties the spool.
func (s *Spool) clear() {
	_ = s.seal() // it keeps the error
	if s.path != "" {
		s.err = cmp.Or(s.err, os.Remove(s.path))
	}
	s.Tail, s.path = s.Tail[:0], ""
}

// moveTo gives the file of a sealed spool, if it has one, a new name. The spool keeps only its tail.
func (s *Spool) moveTo(path string) error {
	from := s.path
	s.path = ""
	if from == "" {
		return nil
	}
	return os.Rename(from, path)
}

// Drain has read take all that the spool holds, and empties it.
func (s *Spool) Drain(read func(io.Reader) error) error {
	defer s.clear()
	if err := s.seal(); err != nil {
		return err
	}
	if s.path == "" {
		return read(bytes.NewReader(s.Tail))
	}
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	defer file.Close()
	return read(io.MultiReader(file, bytes.NewReader(s.Tail)))
}
