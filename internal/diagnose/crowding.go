package diagnose

import (
	"fmt"

	"github.com/tocher-sim/tocher/internal/kernel"
)

// Crowding says which entities are the most numerous, and which line is the longest.
func Crowding(s *kernel.Sim) string {
	counts := map[*kernel.Kind]int{}
	for e := range s.Entities() {
		counts[e.Kind()]++
	}
	most := s.Kinds()[0]
	for _, k := range s.Kinds() {
		if counts[k] > counts[most] {
			most = k
		}
	}
	text := fmt.Sprintf("%d are %q", counts[most], most.Name())
	longest := &kernel.Line{}
	for _, w := range s.Lines() {
		if w.Len() > longest.Len() {
			longest = w
		}
	}
	if longest.Len() > 0 {
		text += fmt.Sprintf("; the longest line is for %q, with %d waiting", longest.Name(), longest.Len())
	}
	return text
}
