package slurm

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"
)

// unanswered matches Slurm's words for a request that was, or may have been, sent and
// got no reply. The controller may have acted on it, or may yet do so.
var unanswered = regexp.MustCompile(`(?i)timed out|zero bytes|(send|receive|shutdown) failure|missing socket|unexpected message|\(signal: `)

// backlog is how long a controller that answers again is given to get to an older request.
const backlog = 10 * time.Second

// search looks for the job with the tag, after an sbatch that got no answer. Ctrl-C only
// shortens it, since the job must be found to be cancelled.
func (a Array) search(ctx context.Context, tag string) (job, error) {
	clusters, ok := a.given(clustersOption)
	if !ok {
		clusters = os.Getenv("SBATCH_CLUSTERS")
	}
	began := time.Now()
	var answering time.Time // since when every cluster has
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, backlog/2) {
		j, err := findTagged(tag, strings.Split(clusters, ","))
		if j.id != "" {
			return j, nil
		}
		if err != nil {
			answering = time.Time{}
		} else if answering.IsZero() {
			answering = time.Now()
		}
		switch waited := time.Since(began); {
		case err == nil && time.Since(answering) > backlog:
			return job{}, fmt.Errorf("no job marked %s has reached the queue, so give the command again", tag)
		case err != nil && (unstartable(err) || waited > patience || ctx.Err() != nil && waited > backlog):
			return job{}, fmt.Errorf("a job with %s in its comment or name may be in the queue, but %w", tag, err)
		}
		time.Sleep(pause)
	}
}

// findTagged asks each cluster in turn, since two may use the same job number.
func findTagged(tag string, clusters []string) (_ job, silence error) {
	for _, cluster := range clusters {
		j := job{cluster: cluster}
		out, err := j.call(context.Background(), "squeue", "--noheader", "--all", "--me", "--states=all", "--format=%F|%j|%k")
		if err != nil {
			silence = err
		}
		for line := range strings.Lines(out) {
			if id, marks, _ := strings.Cut(line, "|"); strings.Contains(marks, tag) {
				j.id = strings.TrimSpace(id)
				return j, nil
			}
		}
	}
	return job{}, silence
}
