package gotool

import (
	"strings"
	"testing"
)

func TestParseFindsWhatIsBuilt(t *testing.T) {
	for _, c := range []struct{ line, patterns, building, rest string }{
		{"run . -race x", ".", "", ". -race x"},
		{"run -race -tags a,b ./m --overlay x", "./m", "-race -tags a,b", "-race -tags a,b ./m --overlay x"},
		{"run a.go b.go c d.go", "a.go b.go", "", "a.go b.go c d.go"},
		{"run -exec xprog ./m a.go", "./m", "", "-exec xprog ./m a.go"},
		{"run -C dir -overlay=o.json .", ".", "", "."},
		{"build -o out --ldflags=-s ./a ./b", "./a ./b", "--ldflags=-s", "-o out --ldflags=-s ./a ./b"},
		{"test -run X -v ./a ./b -race -count 1", "./a ./b", "-race", "-run X -v ./a ./b -race -count 1"},
		{"test ./a -seed 5 -tags t", "./a", "-tags t", "./a -seed 5 -tags t"},
		{"test -seed 5 -tags t", "", "-tags t", "-seed 5 -tags t"},
		{"test -test.run X ./a -args -race", "./a", "", "-test.run X ./a -args -race"},
		{"test", "", "", ""},
	} {
		words := strings.Fields(c.line)
		got := Parse(words[0], words[1:])
		if strings.Join(got.Patterns, " ") != c.patterns || strings.Join(got.building, " ") != c.building || strings.Join(got.rest, " ") != c.rest {
			t.Errorf("%s: got %+v", c.line, got)
		}
	}
}

func TestParseSeesCoverage(t *testing.T) {
	for flag, want := range map[string]bool{"-cover": true, "-coverprofile=c.out": true, "-cover=false": false, "-count=1": false} {
		if got := Parse("test", []string{".", flag}).Covered; got != want {
			t.Errorf("%s: got %v", flag, got)
		}
	}
}
