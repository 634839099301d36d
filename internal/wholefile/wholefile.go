// Package wholefile writes files that appear whole or not at all.
package wholefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write is [os.WriteFile], but if it fails, a file that was there stays as it was.
func Write(path string, data []byte, mode fs.FileMode) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, mode) // a device or a pipe must not be replaced
	}
	if exists {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		mode = old.Mode().Perm()
	}
	return publish(path, data, mode, exists, os.Rename)
}

// Create is [Write] for a file that others may be making at the same time. The first
// one stays, and the others get [fs.ErrExist]. Windows cannot replace a file that is
// open, and on NFS those who have it open would lose it.
func Create(path string, data []byte, mode fs.FileMode) error {
	return publish(path, data, mode, false, func(draft, path string) error {
		defer os.Remove(draft)
		err := os.Link(draft, path)
		if err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		// Not every file system has links.
		if _, absent := os.Lstat(path); absent == nil {
			return fs.ErrExist
		}
		return os.Rename(draft, path)
	})
}

// publish writes a draft beside path, and has place give it that name.
func publish(path string, data []byte, mode fs.FileMode, exactMode bool, place func(draft, path string) error) error {
	dir := filepath.Dir(path)
	// os.CreateTemp would hide the file from colleagues who share the folder.
	draft, err := os.OpenFile(filepath.Join(dir, ".unfinished-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if exactMode {
		_ = draft.Chmod(mode) // the umask may have taken from it; not every file system has modes
	}
	if _, err = draft.Write(data); err == nil {
		err = draft.Sync()
	}
	if err = errors.Join(err, draft.Close()); err == nil {
		err = place(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return err
	}
	// Not every system can sync a folder. There, a power cut may undo the rename.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}
