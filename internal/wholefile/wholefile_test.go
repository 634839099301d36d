//go:build linux

package wholefile

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAWriteThatFailsHalfwayLeavesTheFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "page")
	must(t, Write(path, []byte("old"), 0o666))

	const room = 1 << 20 // above the size of the test log, which this process writes too
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max}))
	err := Write(path, make([]byte, 2*room), 0o666)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	text, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, syscall.EFBIG) || string(text) != "old" || len(entries) != 1 {
		t.Errorf("error %v; the file has %d bytes, and the folder holds %v", err, len(text), entries)
	}
}

func TestALinkAndAModeAreKept(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	must(t, os.WriteFile(target, []byte("old"), 0o600))
	must(t, os.Symlink(target, link))
	must(t, Write(link, []byte("new"), 0o666))
	info, err := os.Stat(target)
	must(t, err)
	if text, _ := os.ReadFile(target); string(text) != "new" || info.Mode() != 0o600 {
		t.Errorf("the link's target holds %q, with mode %v", text, info.Mode())
	}
}

func TestCreateLeavesTheFirstFileAndNoDraft(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "study")
	must(t, Create(path, []byte("first"), 0o666))
	err := Create(path, []byte("second"), 0o666)
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); !errors.Is(err, os.ErrExist) || string(text) != "first" || len(entries) != 1 {
		t.Errorf("error %v; the file holds %q, and the folder %v", err, text, entries)
	}
}
