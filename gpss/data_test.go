package gpss_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tocher-sim/tocher/gpss"
	"github.com/tocher-sim/tocher/proc"
)

func folderWith(t *testing.T, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "data.txt"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantFile(t *testing.T, want string, path ...string) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(path...)); string(got) != want {
		t.Errorf("%v holds %q, want %q: %v", path, got, want, err)
	}
}

func TestDataStreams(t *testing.T) {
	const open, end = `GENERATE ,,,1 | OPEN ("DATA.TXT") | `, " | TERMINATE 1 | START 1,NP | SHOW X1"
	const sum = "MORE READ 1,,DONE | SAVEVALUE 1+,P1 | TRANSFER ,MORE | DONE CLOSE"
	for name, c := range map[string]struct{ before, text, shown, after string }{
		"read":             {"1\n20\n", sum, "21", "1\n20\n"},
		"as Windows saves": {"\ufeff1\r\n20", sum, "21", "\ufeff1\r\n20"},
		"insert":           {"\xe0\n", `WRITE "a" | SEEK 99 | WRITE 7 | CLOSE`, "0", "a\r\n\xe0\r\n7\r\n"},
		"replace":          {"1\n", `WRITE "a",,,OFF | SEEK 3 | WRITE "c",,,OFF | CLOSE`, "0", "a\r\n\r\nc\r\n"},
		"never closed":     {"", `WRITE "a"`, "0", "a\r\n"},
		"read back":        {"", `WRITE 4 | CLOSE | OPEN ("data.txt") | ` + sum, "4", "4\r\n"},
		"open twice":       {"1\n", `OPEN ("data.txt"),2 | WRITE 5,2 | CLOSE ,2 | ` + sum, "1", "5\r\n1\r\n"},
		"in memory":        {"", `OPEN (""),2 | WRITE 6,2 | SAVEVALUE 1,(Seek(2,1)#10+Read(2))`, "26", ""},
		"the first error":  {"", `READ 1,3 | WRITE 1,3 | CLOSE 2,3,BAD | TERMINATE | BAD SAVEVALUE 1,P2`, "22", ""},
	} {
		dir := folderWith(t, c.before)
		if got, _, err := try(open+c.text+end, gpss.Options{}, gpss.Settings{Folder: dir}); got != c.shown+"\n" || err != nil {
			t.Errorf("%s: shows %q, want %s: %v", name, got, c.shown, err)
		}
		wantFile(t, c.after, dir, "data.txt")
	}
}

func TestDataStreamsStayInTheirFolder(t *testing.T) {
	dir, other := folderWith(t, ""), folderWith(t, "1\n")
	stops := map[string]string{
		`SHOW Open(1,"..\data.txt")`:            "outside the folder",
		`SHOW Open(1,"C:\data.txt")`:            "outside the folder",
		`SHOW Open(1,"` + other + `/data.txt")`: "outside the folder",
		`SHOW Open(1,".")`:                      "not a plain file",
		`GENERATE 1 | OPEN ("") | SEEK 1e12 | WRITE 1,,,OFF | TERMINATE 1 | START 1`: "more than 256 MiB",
	}
	if os.Symlink(other, filepath.Join(dir, "link")) == nil {
		stops[`SHOW Open(1,"link/new.txt")`] = "escapes"
	}
	wantStops(t, gpss.Settings{Folder: dir}, stops)
}

func TestReplicationsWriteApart(t *testing.T) {
	dir := folderWith(t, "0\n")
	for replication, size := range []float64{1, 2.5} {
		settings := gpss.Settings{Folder: dir, Independent: true, Set: map[string]float64{"Size": size}}
		if _, _, err := try(`Size EQU 1 | SHOW Open(1,"data.txt")+Write(1,Size)+Close(1)`, gpss.Options{}, settings, proc.Replication(replication)); err != nil {
			t.Fatal(err)
		}
	}
	wantFile(t, "0\n", dir, "data.txt")
	wantFile(t, "1\r\n0\r\n", dir, "m.runs/SIZE=1/seed-1-replication-0/data.txt")
	wantFile(t, "2.5\r\n0\r\n", dir, "m.runs/SIZE=2.5/seed-1-replication-1/data.txt")
}
