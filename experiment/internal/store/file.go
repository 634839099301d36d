package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tocher-sim/tocher/internal/wholefile"
)

const maxFileSize = 1 << 30

// vetFile refuses what would take too long to read.
func vetFile(path string) error {
	if info, err := os.Stat(path); err == nil && (info.Size() > maxFileSize || !info.Mode().IsRegular()) {
		return fmt.Errorf("%s is not a plain file of at most 1 GiB", path)
	}
	return nil
}

func readFile(path string) ([]byte, error) {
	if err := vetFile(path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// keep makes sure that a file is there and whole. A sound one stays, whoever wrote it.
func (f *Folder) keep(path, digest string, contents func() ([]byte, error), mode fs.FileMode) error {
	write := wholefile.Create
	switch found, err := digestOfFile(path); {
	case err == nil && found == digest:
		return nil
	case err == nil:
		f.notice(path + " is damaged, so it is written again")
		write = wholefile.Write
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	data, err := contents()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return f.unsaved(err)
	}
	if err = write(path, data, mode); errors.Is(err, fs.ErrExist) {
		return nil // another run has just written the same bytes
	}
	return f.unsaved(err)
}

func suffix(data []byte) string { return "-" + Digest(data) + ".bin" }

// put writes a binary file, whose name is stem and then its digest. What it
// holds was worked out before now, so from the study's own data if that is still as it was.
func (f *Folder) put(stem string, data []byte) error {
	if len(data) > maxFileSize {
		return f.unsaved(errors.New("a replication's figures take more than 1 GiB"))
	}
	if err := f.files.Check(); err != nil {
		return err
	}
	return f.keep(stem+suffix(data), Digest(data), func() ([]byte, error) { return data, nil }, 0o666)
}

// get has decode read a binary file, and reports whether the file was sound.
func (f *Folder) get(path string, decode func(*decoder)) (bool, error) {
	data, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil // another run has just set it aside
	} else if err != nil {
		return false, err
	}
	if !strings.HasSuffix(path, suffix(data)) {
		f.setAside(path, "it does not match its checksum")
		return false, nil
	}
	body, ours := bytes.CutPrefix(data, []byte(header(f.version, f.id)))
	if !ours {
		return false, fmt.Errorf("%s belongs to another study: move it out of the folder", path)
	}
	d := decoder{version: f.version, data: body}
	if decode(&d); d.err != nil {
		f.setAside(path, d.err.Error())
	}
	return d.err == nil, nil
}

func (f *Folder) setAside(path, why string) {
	if f.readOnly {
		f.notice(fmt.Sprintf("%s is damaged, and is left out: %s", path, why))
		return
	}
	// If this fails, the next run finds the damage again.
	_ = os.Rename(path, path+".damaged")
	f.notice(fmt.Sprintf("%s is damaged, so its work is done again: %s", path, why))
}
