//go:build unix

package store

import "golang.org/x/sys/unix"

// touched returns the time of the file's last change of any kind. Unlike the time of
// its last edit, cp -p and mv cannot set it back.
func touched(path string) int64 {
	var status unix.Stat_t
	_ = unix.Stat(path, &status) // a file that has just gone differs by its 0
	return status.Ctim.Nano()
}
