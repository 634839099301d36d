package shell

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tocher-sim/tocher/internal/table"
)

func TestPlainWordsStayReadable(t *testing.T) {
	got := Join("./café", "--rate=0.5", "it's here", "", "a\tb")
	if want := `./café --rate=0.5 'it'\''s here' '' 'a'"$(printf '\011')"'b'`; got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestShellsReadBackEveryWord(t *testing.T) {
	pieces := []string{
		"a", "7", "é", " ", "'", `"`, `\`, "\t", "\n", "\r", "\x1b", "\x01", "\x7f", "\xe9", "\u202e", "\u2028", "\ufffd",
		"$(echo no)", "`echo no`", "$HOME", "!", "*", "~", "=", "%s", "#", ";", "-",
	}
	dice := rand.New(rand.NewPCG(1, 2))
	words := []string{"\n", "a\n\n", "\n\nb", "=sh"}
	for range 200 {
		word := ""
		for range dice.IntN(6) {
			word += pieces[dice.IntN(len(pieces))]
		}
		words = append(words, word)
	}
	line := Join(words...)
	if table.Printable(line) != line {
		t.Errorf("the line cannot be shown as it is: %q", line)
	}
	for _, name := range []string{"sh", "bash"} {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath(name); err != nil {
				t.Skip(err)
			}
			out, err := exec.Command(name, "-c", `printf '%s\0' `+line).Output()
			if got := strings.Split(string(out), "\x00"); err != nil || !slices.Equal(got[:len(got)-1], words) {
				t.Errorf("%v:\n got %q\nwant %q", err, got, words)
			}
		})
	}
}
