package experiment

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// Portion is a part of a study's work, for one process to do. It comes from
// [Study.Shard] or from a [Cluster]'s [Work], and travels as text.
type Portion struct {
	scenarios []int // ascending
	// The jobs of those scenarios are numbered by replication, and within one by
	// scenario. The portion has those from first up to but not including end.
	first, end int
}

func (p Portion) size() int { return p.end - p.first }

func (p Portion) job(i int) job {
	n := len(p.scenarios)
	replication, place := (p.first+i)/n, (p.first+i)%n
	if place < 0 { // a pilot
		replication, place = replication-1, place+n
	}
	return job{p.scenarios[place], replication}
}

// index is the inverse of job.
func (p Portion) index(j job) (int, bool) {
	place, ok := slices.BinarySearch(p.scenarios, j.scenario)
	i := j.replication*len(p.scenarios) + place - p.first
	return i, ok && i >= 0 && i < p.size()
}

// String returns a word of digits, letters and colons, for [ParsePortion].
func (p Portion) String() string {
	var set big.Int
	for _, s := range p.scenarios {
		set.SetBit(&set, s, 1)
	}
	return fmt.Sprintf("%x:%d:%d", &set, p.first, p.end)
}

// ParsePortion reads what [Portion.String] wrote.
func ParsePortion(text string) (p Portion, err error) {
	var set big.Int
	_, err = fmt.Sscanf(text, "%x:%d:%d", &set, &p.first, &p.end)
	for s := range min(set.BitLen(), maxScenarios) {
		if set.Bit(s) == 1 {
			p.scenarios = append(p.scenarios, s)
		}
	}
	if err != nil || p.String() != text || p.first < 0 || p.end < p.first || p.end > len(p.scenarios)*(exploring+mostSearchRuns) {
		return Portion{}, fmt.Errorf("%q is not a portion of a study", text)
	}
	return p, nil
}

const maxShards = 1_000_000

// Shard returns the i-th of n equal portions of the study's Reps replications, with i
// from 1 to n. Any more that a precision or a goal needs are left to [Study.Run].
func (s Study) Shard(i, n int) (Portion, error) {
	if n < 1 || n > maxShards || i < 1 || i > n {
		return Portion{}, fmt.Errorf("there is no shard %d of %d: they count from 1, and there are at most %d", i, n, maxShards)
	}
	if s.Searches() {
		return Portion{}, errors.New("a search cannot be cut into shards, since each round depends on the last: use --slurm, or more workers")
	}
	s.Out, s.ReadOnly, s.Cluster, s.FindWarmup, s.Warmup = "", false, nil, false, 0
	r, err := s.prepare(context.Background())
	if err != nil {
		return Portion{}, err
	}
	jobs := r.Reps * len(r.scenarios)
	cut := func(i int) int { return i*(jobs/n) + min(i, jobs%n) }
	return Portion{r.everyScenario(), cut(i - 1), cut(i)}, nil
}

// RunPortion makes the replications of p that Out lacks, in this process, and saves
// them. A later [Study.Run] gives the result.
func (s Study) RunPortion(ctx context.Context, p Portion) error {
	if s.Out == "" || s.ReadOnly {
		return errors.New("a part of a study needs a folder to save in")
	}
	s.Cluster = nil
	return s.conduct(ctx, func(ctx context.Context, r *runner) error {
		if p.size() == 0 {
			return nil
		}
		if r.space != nil {
			return r.searchPortion(ctx, p)
		}
		return r.runPortion(ctx, p)
	})
}

func (r *runner) runPortion(ctx context.Context, p Portion) error {
	if last := slices.Max(p.scenarios); last >= len(r.scenarios) {
		return fmt.Errorf("the portion has a scenario %d, and the study has not", last)
	}
	var failure error
	done, failed := 0, 0
	for j, out := range r.obtain(ctx, p) {
		if out.Failure != "" {
			if failed++; failed == 1 {
				failure = fmt.Errorf("%s: %s", r.describe(j), out.Failure)
			}
		}
		if done++; r.Progress != nil {
			r.Progress(done, p.size())
		}
	}
	if done < p.size() {
		return cutOff(ctx)
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d replications failed, and are saved as such; the first is %w", failed, done, failure)
	}
	return nil
}
