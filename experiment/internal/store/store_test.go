package store

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/tocher-sim/tocher/stats"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func everyKey() Selection { return Selection{0, math.MaxInt, func(Key) bool { return true }} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bare is a folder with neither a manifest nor a program.
func bare(t *testing.T, id string) (*Folder, *[]string) {
	var notices []string
	return folderOf(t.TempDir(), id, func(text string) { notices = append(notices, text) }), &notices
}

func save(t *testing.T, f *Folder, outcomes ...Outcome) (path string) {
	w := f.Writer(func(error) {})
	for key, outcome := range outcomes {
		w.Add(key, outcome)
	}
	must(t, w.Close())
	paths, _ := filepath.Glob(filepath.Join(f.dir, outcomeDir, "*"))
	return paths[0]
}

func holding(x float64) Outcome {
	return Outcome{Periods: [][]stats.Record{{{Kind: "k", Name: "caf\xe9", Values: []stats.Value{{Name: "k", Number: x, Unit: stats.Time}}}}}}
}

func TestTheBytesAreAsDocumented(t *testing.T) {
	e := newEncoder("0123456789abcdef")
	e.int(300)
	e.outcome(holding(1))
	want := "tocher 2 0123456789abcdef\n" + "\xac\x02" + "\x00\x00" + strings.Repeat("\x00", 8) + "\x01\x01" + "\x00\x01k" + "\x00\x04caf\xe9" +
		"\x01" + "\x02" + "\x00\x00\x00\x00\x00\x00\xf0\x3f" + "\x02" + "\x00\x00" + "\x00" + "\x00" + "\x00" + strings.Repeat("\x00", 8) + "\x00\x00"
	if string(e.data) != want {
		t.Errorf(" got %q\nwant %q", e.data, want)
	}
}

func TestEveryBitOfAFloatIsKept(t *testing.T) {
	patterns := []uint64{0, 1 << 63, 1, 0x3fb999999999999a, 0x7fefffffffffffff, 0x7ff0 << 48, 0xfff0 << 48, 0x7ff8<<48 | 1, 0xfff8<<48 | 0xbeef}
	var outcomes []Outcome
	for _, bits := range patterns {
		outcomes = append(outcomes, holding(math.Float64frombits(bits)))
	}
	f, _ := bare(t, "a")
	save(t, f, outcomes...)
	r := f.Reader(everyKey())
	for key, bits := range patterns {
		got, found, err := r.Take(key)
		if must(t, err); !found || math.Float64bits(got.Periods[0][0].Values[0].Number) != bits || fmt.Sprint(got) != fmt.Sprint(outcomes[key]) {
			t.Errorf("%#x came back as %v", bits, got)
		}
	}
}

func TestEveryCutAndEveryChangedByteIsNoticed(t *testing.T) {
	f, notices := bare(t, "a")
	path := save(t, f, holding(1), holding(2))
	whole, err := os.ReadFile(path)
	must(t, err)
	for i := range whole {
		changed := bytes.Clone(whole)
		changed[i]++
		for _, data := range [][]byte{whole[:i], changed} {
			must(t, os.WriteFile(path, data, 0o666))
			*notices = nil
			_, found, err := f.Reader(everyKey()).Take(0)
			if kept, _ := os.ReadFile(path + ".damaged"); found || err != nil || len(*notices) != 1 || !bytes.Equal(kept, data) {
				t.Fatalf("byte %d: found %v, error %v, notices %q", i, found, err, *notices)
			}
		}
	}
}

func TestAFileOfAnotherStudyIsNeverMixedIn(t *testing.T) {
	ours, _ := bare(t, "a")
	theirs, _ := bare(t, "b")
	save(t, theirs, holding(1))
	must(t, os.CopyFS(ours.dir, os.DirFS(theirs.dir)))
	if _, found, err := ours.Reader(everyKey()).Take(0); found || !strings.Contains(fmt.Sprint(err), "belongs to another study") {
		t.Errorf("found %v, error %v", found, err)
	}
}

func TestASuccessOutranksAFailure(t *testing.T) {
	f, _ := bare(t, "a")
	save(t, f, Outcome{Failure: "no file"}, Outcome{Failure: "no file"})
	save(t, f, Outcome{Failure: "no file"}, holding(2))
	if got, _, err := f.Reader(everyKey()).Take(1); err != nil || got.Failure != "" {
		t.Errorf("%v, %v", got, err)
	}
}

func TestAReaderHoldsOneFileAtATime(t *testing.T) {
	f, _ := bare(t, "a")
	outcomes := make([]Outcome, 40)
	for i := range outcomes {
		outcomes[i].Failure = fmt.Sprint(i, strings.Repeat(" ", fullBatch/4))
	}
	save(t, f, outcomes...)
	r := f.Reader(everyKey())
	for key := range outcomes {
		if got, _, err := r.Take(key); err != nil || got.Failure != outcomes[key].Failure || len(r.loaded) > 3 {
			t.Fatalf("key %d: %v, with %d in memory", key, err, len(r.loaded))
		}
	}
}

func TestForeignFoldersAreRefused(t *testing.T) {
	program, err := thisProgram()
	must(t, err)
	study := Facts{"seed": "1"}
	for want, change := range map[string]func(*manifest) []byte{
		"platform: the folder has plan9/mips, this run has ": func(m *manifest) []byte { m.Program["platform"] = "plan9/mips"; return m.bytes() },
		"arithmetic: the folder has 0, this run has ":        func(m *manifest) []byte { m.Program["arithmetic"] = "0"; return m.bytes() },
		"is in version 3 of the format":                      func(m *manifest) []byte { m.Version = 3; return []byte(`{"version": 3, "study": []}`) },
		"study.json is damaged":                              func(m *manifest) []byte { m.Study = nil; return m.bytes()[:20] },
	} {
		m := manifest{version, study, program.facts()}
		data, out := change(&m), t.TempDir()
		dir := filepath.Join(out, studyPrefix+Digest(m.bytes()))
		must(t, os.Mkdir(dir, 0o777))
		must(t, os.WriteFile(filepath.Join(dir, manifestName), data, 0o666))
		_, err := Open(out, study, nil, nil)
		if entries, _ := os.ReadDir(out); !strings.Contains(fmt.Sprint(err), want) || len(entries) != 1 {
			t.Errorf("got %v, want %q; the folder has %v", err, want, entries)
		}
	}
}

func TestOfStudiesThatBeginAtOnceAtMostOneGetsTheFolder(t *testing.T) {
	for range 5 {
		out, errs := t.TempDir(), make([]error, 3)
		var group sync.WaitGroup
		for i := range errs {
			group.Go(func() { _, errs[i] = Open(out, Facts{"seed": fmt.Sprint(i)}, nil, nil) })
		}
		group.Wait()
		if ids, _ := studiesIn(out); len(ids) > 1 || strings.Count(fmt.Sprint(errs), "<nil>") != len(ids) {
			t.Errorf("%q: %v", ids, errs)
		}
	}
}

func goldenBody(t testing.TB) (id string, body []byte) {
	paths, _ := filepath.Glob("../../testdata/saved-v1/*/replications/done-*")
	if len(paths) != 1 {
		t.Fatal(paths)
	}
	data, err := os.ReadFile(paths[0])
	must(t, err)
	head, body, _ := bytes.Cut(data, []byte("\n"))
	return strings.Fields(string(head))[2], body
}

func rewrite(from int, id string, body []byte) ([]byte, error) {
	d, e := decoder{version: from, data: body}, newEncoder(id)
	for len(d.data) > 0 {
		e.int(d.int())
		e.outcome(d.outcome())
	}
	return e.data[len(header(version, id)):], d.err
}

func TestAllThatAFigureStatesIsSaved(t *testing.T) {
	want := Outcome{Periods: [][]stats.Record{{{Kind: "k", Name: "n", Subject: stats.Entities, Values: []stats.Value{
		{Name: "a", Number: 1, Unit: stats.Time, Role: stats.MeanWait, Line: "put", Unfinished: stats.Unfinished{Count: 300, Number: 2.5}},
		{Name: "b", Role: stats.TimeMean, Absent: -7, Detail: true},
	}}}}}
	e := newEncoder("id")
	e.outcome(want)
	d := decoder{version: version, data: e.data[len(header(version, "id")):]}
	if got := d.outcome(); d.err != nil || len(d.data) > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%v), want %+v", got, d.err, want)
	}
}

func FuzzDecoder(f *testing.F) {
	id, body := goldenBody(f)
	body, _ = rewrite(1, id, body)
	f.Add(body[:200])
	f.Add([]byte("\x00\x00\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"))
	f.Fuzz(func(t *testing.T, data []byte) {
		once, _ := rewrite(version, id, data)
		if twice, err := rewrite(version, id, once); err != nil || !bytes.Equal(once, twice) {
			t.Errorf("what was read does not survive writing: %v", err)
		}
	})
}
