package proc

import (
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/tocher-sim/tocher/internal/dates"
)

// Identity tells one run from another. Its fields are those of the options.
type Identity struct {
	Model, Parameters string
	Seed              uint64
	Replication       int
	TimeUnit          time.Duration // 0 if the model has not said
	Epoch             time.Time     // the date of time 0, or the zero time
}

// Identity returns what the simulation was made with.
func (s *Sim) Identity() Identity {
	c := s.core().Config()
	return Identity{c.Model, c.Parameters, c.Seed, c.Replication, c.Unit, c.Epoch}
}

// Date returns the date of model time t, or the zero time if there is no epoch.
func (id Identity) Date(t float64) time.Time {
	return dates.Of(t, id.Epoch, id.TimeUnit)
}

// ID returns the run's id: a name-based UUID of the model, the parameters, the
// seed and the replication, and so the same whenever the run is repeated.
func (id Identity) ID() uuid.UUID {
	name := fmt.Appendf(nil, "github.com/tocher-sim/tocher/run/%q/%q/%d/%d", id.Model, id.Parameters, id.Seed, id.Replication)
	return uuid.NewSHA1(uuid.NameSpaceURL, name)
}
