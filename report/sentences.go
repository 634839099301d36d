package report

import (
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/internal/table"
	"github.com/tocher-sim/tocher/stats"
)

// String says the verdict in one line, which starts with "Bottleneck: " only if there is
// one. It is empty if there is nothing to say.
func (v Verdict) String() string { return strings.Join(v.Sentences(), " ") }

// Sentences returns the verdict, and then what leads to it.
func (v Verdict) Sentences() (sentences []string) {
	if c := v.Bottleneck; c != nil {
		sentences = append(sentences, "Bottleneck: "+c.String()+".")
		if len(c.Through) > 0 {
			sentences = append(sentences, "Waits at "+inWords(c.Through)+" lead back to it.")
		}
	}
	for i, c := range v.Close {
		if i == 0 {
			sentences = append(sentences, "No single cause of waiting stands out.", "One is "+c.String()+".")
		} else {
			sentences = append(sentences, "Another is "+c.String()+".")
		}
	}
	return sentences
}

// String names the cause, and says how busy it was or, if it does no work, who waited for it.
func (c Cause) String() string { return table.Printable(c.Name) + ", " + c.facts() }

func (c Cause) facts() string {
	text := "working " + percent(c.Working) + " of the time"
	if c.Working == 0 && c.Waiter != "" {
		text = "for which " + table.Printable(c.Waiter) + " waits " + percent(c.Waited) + " of the time"
	}
	if len(c.Servers) > 0 {
		text = "served by " + inWords(c.Servers) + ", " + text
	}
	return text
}

func percent(share float64) string {
	return table.Figure(stats.Value{Number: share, Unit: stats.Fraction})
}

// inWords lists a few names.
func inWords(names []string) string {
	var words []string
	for _, name := range names[:min(len(names), mostNamed)] {
		words = append(words, table.Printable(name))
	}
	if more := len(names) - mostNamed; more > 0 {
		words = append(words, strconv.Itoa(more)+" more")
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
