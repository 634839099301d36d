package slurm

import (
	"fmt"
	"slices"
	"strings"
)

// An option is one of sbatch's, by its long name and its letter, if it has one.
type option struct{ long, short string }

var (
	commentOption  = option{"comment", ""}
	nameOption     = option{"job-name", "J"}
	clustersOption = option{"clusters", "M"}
	// reserved would change which tasks run, or hide the job's number.
	reserved = []option{{"array", "a"}, {"wait", "W"}, {"wrap", ""}, {"quiet", "Q"}}
)

// switches are the letters that take no value, so that another may follow, as in -HW.
const switches = "hHOQsvVW"

// in reports whether sbatch could read the word as this option, and returns its value.
// sbatch uses getopt_long, which takes any beginning of a long name.
func (o option) in(word string) (value string, ok bool) {
	if long, isLong := strings.CutPrefix(word, "--"); isLong {
		name, value, _ := strings.Cut(long, "=")
		return value, strings.HasPrefix(o.long, name)
	}
	for i := 1; i < len(word); i++ {
		if word[i:i+1] == o.short {
			return word[i+1:], true
		}
		if !strings.Contains(switches, word[i:i+1]) {
			break
		}
	}
	return "", false
}

// given returns the value that the array's options give to o. The last one counts.
func (a Array) given(o option) (value string, ok bool) {
	for _, word := range a.Options {
		if v, found := o.in(word); found {
			value, ok = v, true
		}
	}
	return value, ok
}

// tagged returns the user's options, with a default name for the job and a tag to find
// it by. The tag goes into the comment or the name, whichever the user leaves to us.
func (a Array) tagged(name, tag string) []string {
	comment, hasComment := a.given(commentOption)
	_, hasName := a.given(nameOption)
	switch {
	case !hasComment:
		return append([]string{"--job-name=" + name, "--comment=" + tag}, a.Options...)
	case !hasName:
		return append([]string{"--job-name=" + name + "-" + tag}, a.Options...)
	}
	return append(slices.Clone(a.Options), "--comment="+comment+" "+tag)
}

func checkOption(word string) error {
	name, _, _ := strings.Cut(word, "=")
	if len(name) < 2 || name[0] != '-' || name == "--" {
		return fmt.Errorf("%q is not an option of sbatch, such as --partition=short", word)
	}
	for _, o := range reserved {
		if _, ok := o.in(word); !ok {
			continue
		}
		why := "the study makes the array and waits for it"
		if name != "--"+o.long {
			why = "sbatch would read --" + o.long + " in it, and " + why
		}
		return fmt.Errorf("the sbatch option %s cannot be given: %s", name, why)
	}
	return nil
}
