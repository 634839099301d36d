package cli_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/experiment/cli"
	"github.com/tocher-sim/tocher/proc"
)

type dataParams struct {
	Data string
	Year int
	Logs string `input:"no"`
}

// dataStudy tallies the number in a file, which each replication reads after calling before.
type dataStudy struct {
	*desk
	file   string
	before func(replication int)
}

func newDataStudy(t *testing.T, file string) *dataStudy {
	s := &dataStudy{desk: newDesk(t), file: file, before: func(int) {}}
	t.Chdir(s.dir)
	s.must(os.MkdirAll(filepath.Dir(file), 0o777))
	s.write(file, "20")
	return s
}

func (s *dataStudy) run(args ...string) (string, error) {
	var out strings.Builder
	err := cli.Run(s.Context(), append(args, "--out=out", "--format=json"), &out, io.Discard, func(sim *proc.Sim, _ dataParams) {
		s.before(sim.Identity().Replication)
		text, _ := os.ReadFile(s.file)
		x, _ := strconv.ParseFloat(string(text), 64)
		sim.Tally("share").Add(x)
	}, experiment.Study{Until: 1, Reps: 4, Workers: 1})
	return out.String(), err
}

func (s *dataStudy) wantTwenty(args ...string) {
	s.Helper()
	out, err := s.run(args...)
	s.must(err)
	s.wantIn(out, `"mean": 20,`)
}

func (s *dataStudy) wantRefusal(cause string, args ...string) {
	s.Helper()
	if out, err := s.run(args...); out != "" || !strings.Contains(fmt.Sprint(err), cause) {
		s.Errorf("%q: got %v, want %q; printed %q", args, err, cause, out)
	}
}

func TestDataThatAParameterNamesIsPartOfTheStudy(t *testing.T) {
	for data, file := range map[string]string{
		"rates.csv": "rates.csv", "2024": "2024", "inf": "inf", "data": "data/2024/rates.csv", ".": "rates.csv",
	} {
		s := newDataStudy(t, file)
		s.wantTwenty("--data", data)
		s.write(file, "80")
		for _, more := range []string{"--reps=4", "--reps=8", "--read-only"} {
			s.wantRefusal("input "+file+": the folder has ", "--data", data, more)
		}
		s.write(file, "20")
		s.wantTwenty("--data", data, "--reps=8")
	}
}

func TestAFolderOfDataIsKnownByAllItsFiles(t *testing.T) {
	s := newDataStudy(t, "elsewhere/rates")
	s.must(os.MkdirAll("data/.git", 0o777))
	s.must(os.Symlink("../elsewhere", "data/linked"))
	s.must(os.Symlink(".", "data/circle"))
	s.wantTwenty("--data=data")
	s.write("data/.git/index", "no data")
	s.wantTwenty("--data=data")
	s.write("data/more", "")
	s.wantRefusal("input data/more: the folder has none", "--data=data")
	s.take("data/more")
	s.take("elsewhere/rates")
	s.wantRefusal("input data/linked/rates: the folder has 2 bytes", "--data=data")
}

func TestDataThatIsEditedDuringARunIsNeitherSavedNorUsed(t *testing.T) {
	for name, edits := range map[string]map[int]string{"edited": {5: "80"}, "edited and put back": {5: "800", 6: "20"}} {
		t.Run(name, func(t *testing.T) {
			s := newDataStudy(t, "data/rates")
			s.must(os.Chtimes(s.file, time.Unix(1e9, 0), time.Unix(1e9, 0)))
			s.wantTwenty("--data=data")
			s.before = func(replication int) {
				if text, ok := edits[replication]; ok {
					s.write(s.file, text)
				}
			}
			s.wantRefusal("data/rates changed while the study ran", "--data=data", "--reps=8")
			s.before = func(int) {}
			s.write(s.file, "20")
			s.wantTwenty("--data=data", "--reps=8")
		})
	}
}

func TestANumberAndAnOutputAreNoData(t *testing.T) {
	s := newDataStudy(t, "logs/rates")
	s.before = func(replication int) {
		s.write("2024", strconv.Itoa(replication))
		s.write("logs/latest", strconv.Itoa(replication))
	}
	s.wantTwenty("--year=2024", "--logs=logs")
	s.wantTwenty("--year=2024", "--logs=logs", "--reps=8")
}
