package resource_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/report"
	"github.com/tocher-sim/tocher/resource"
)

var (
	// fromMonday counts hours from the start of Monday 4 January 2027.
	fromMonday  = []proc.Option{proc.TimeUnit(time.Hour), proc.Epoch(time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC))}
	officeHours = calendar.Hours("Mon-Fri 09:00-17:00")
)

func inRealTime(t *testing.T, test func(*testing.T, stage)) {
	t.Helper()
	for _, style := range []string{"verbs", "select", "stepped"} {
		t.Run(style, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) { test(t, stage{sim, simtest.NewLog(sim), style}) }, fromMonday...)
		})
	}
}

func TestAResourceIsOnDutyHourByHourForAYear(t *testing.T) {
	for _, name := range []string{"Europe/Berlin", "America/Los_Angeles"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		sim := proc.New(proc.TimeUnit(time.Minute), proc.Epoch(time.Date(2027, 1, 1, 0, 0, 0, 0, zone)))
		nurses := resource.NewStorage(sim, "nurses", 2)
		nurses.Follow(calendar.Hours("22:00-06:00; Mon-Fri 06:00-14:00 x3"))
		for hour := range 365 * 24 {
			runTo(t, sim, float64(60*hour))
			date, want := sim.Date(sim.Now()), 0
			if h := date.Hour(); h < 6 || h >= 22 {
				want = 2
			} else if h < 14 && (date.Weekday()+6)%7 < 5 {
				want = 6
			}
			if nurses.Capacity() != want || sim.TimeOf(date) != sim.Now() {
				t.Fatalf("%v: %d nurses, want %d", date, nurses.Capacity(), want)
			}
		}
		sim.Close()
	}
}

func TestWaitsAreAlsoInWorkingTime(t *testing.T) {
	inRealTime(t, func(t *testing.T, s stage) {
		clerk := resource.NewFacility(s.Sim, "clerk", resource.NoOvertime())
		clerk.Follow(officeHours)
		s.order("a", 111, clerk, s.work(3)) // on Friday at 15:00
		s.order("b", 112, clerk, s.work(1))
		s.At(150, s.order("killed", 112, clerk).Kill)
		s.log.Run(t, "a done@178", "b done@179")
		if got, _ := report.Of(s.Sim).Number("facility", "clerk", "mean_working_wait"); got != 1 || clerk.Stats().MeanWait != 33 {
			t.Errorf("the mean wait is %v, and %v in working time", clerk.Stats().MeanWait, got)
		}
		wantStates(t, clerk.States(), 179, resource.States{Working: 4, Idle: 38, OffShift: 137})
	})
}

func TestAnEarlierArrivalsWaitCountsInWorkingTime(t *testing.T) {
	sim := proc.New(fromMonday...)
	defer sim.Close()
	clerk := resource.NewFacility(sim, "clerk")
	clerk.Follow(officeHours)
	sim.At(10, func() { sim.Spawn("a", clerk.Seize, proc.ArrivedAt(-168)) })
	if runTo(t, sim, 11); clerk.MeanWorkingWait() != 41 {
		t.Errorf("got %v, want a week and an hour", clerk.MeanWorkingWait())
	}
}

func TestSetCapacityKeepsToTheCalendar(t *testing.T) {
	sim := proc.New(fromMonday...)
	defer sim.Close()
	clerks := resource.NewStorage(sim, "clerks", 1)
	clerks.Follow(officeHours)
	clerks.SetCapacity(4)
	closed := clerks.Capacity()
	if runTo(t, sim, 9); closed != 0 || clerks.Capacity() != 4 {
		t.Errorf("%d at night, and %d by day", closed, clerks.Capacity())
	}
}

func TestMembersFollowTheirOwnCalendars(t *testing.T) {
	inRealTime(t, func(t *testing.T, s stage) {
		team := resource.NewTeam(s.Sim, "team")
		team.Add("night", "care").Follow(calendar.Hours("Tue 22:00-06:00"))
		team.Add("day", "care").Follow(calendar.Hours("Mon 06:00-22:00"))
		for _, at := range []float64{0, 22, 54} {
			var m *resource.Member
			s.enter("a", at, 0, s.wait(team.For("care").Seizing(&m), nil), do(func(*proc.Process) { s.log.Add("%s", m.Name()) }))
		}
		s.log.Run(t, "day@6", "night@46", "day@174")
	})
}

func TestWaitingOnACalendar(t *testing.T) {
	inRealTime(t, func(t *testing.T, s stage) {
		office, lift := resource.NewCalendar(s.Sim, "office", officeHours), resource.NewFacility(s.Sim, "lift")
		work := func(d float64) act { return s.wait(office.Working(d), func(p *proc.Process) { office.Work(p, d) }) }
		open := s.wait(office.Opening(), office.AwaitOpen)
		s.enter("early", 0, 0, work(0), open, s.say("in"), open, s.wait(office.Closing(), nil), s.wait(office.Closing(), nil), s.say("out"))
		s.enter("late", 113, 0, open, s.say("in"))
		s.enter("watcher", 200, 0, s.wait(proc.When(office.IsOpen, office), nil), s.say("in"))
		s.enter("long", 1, 0, work(42), s.say("done"))
		s.At(20, s.enter("killed", 0, 0, work(1000)).Kill)
		// Its 4 hours stand still from 10:00 on Monday to 16:00 on Tuesday.
		s.order("stuck", 0, lift, work(4))
		s.At(10, lift.Break)
		s.At(40, lift.Repair)
		s.enter("impatient", 16, 0, func(p *proc.Process, _ func()) {
			s.choose(p, func(i int) { s.log.Add("case %d", i) }, lift.Seizing(), office.Working(2))
		})
		s.enter("both", 16, 0, s.wait(proc.All(office.Opening(), lift.Seizing()), nil), s.say("in"))
		s.log.Run(t, "early in@9", "early out@17", "case 1@34", "stuck done@59", "both in@59", "late in@177", "long done@179", "watcher in@201")
		if got := office.Between(16, 34); got != 2 || s.Now() != 201 {
			t.Errorf("%v working hours, and the run ends at %v", got, s.Now())
		}
	})
}

func TestArrivalsFollowACalendar(t *testing.T) {
	times := func(arrivals random.Arrivals, hours string, until float64) (all []float64) {
		sim := proc.New(fromMonday...)
		defer sim.Close()
		sim.Source("a", arrivals.Follow(calendar.Hours(hours)), func(p *proc.Process) { all = append(all, p.Now()) }, proc.Stepped())
		runTo(t, sim, until)
		return all
	}
	every := random.Every(random.Constant(2))
	for _, c := range [][2][]float64{
		{times(every, "09:00-13:00", 48), {11, 33, 35}},
		{times(every.From(0), "09:00-11:00 x2, 11:00-14:00", 40), {9, 10, 11, 13, 33.5, 34.5, 36}},
		{times(random.Times(1, 9, 12, 13, 34), "09:00-13:00", 48), {9, 12, 34}},
		{times(every, "2027-01-04 09:00-12:00", math.Inf(1)), {11}},
		{times(random.Rates([]float64{0, 5}, []float64{9, 0}), "09:00-13:00", math.Inf(1)), nil},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("got arrivals at %v, want %v", c[0], c[1])
		}
	}
	const days = 1000
	for _, poisson := range []random.Arrivals{random.Every(random.Exponential(0.5)), random.CyclicRates(24, nil, []float64{2})} {
		var counts, want [24]float64
		want[9], want[10] = 2*days, 6*days
		for _, at := range times(poisson, "09:00-10:00, 10:00-11:00 x3", 24*days) {
			counts[int(at)%24]++
		}
		for hour, n := range counts {
			if math.Abs(n-want[hour]) > 4*math.Sqrt(want[hour]) {
				t.Errorf("%v arrivals in hour %d, want %v", n, hour, want[hour])
			}
		}
	}
}

func TestReportsAndTracesShowDates(t *testing.T) {
	var lines, columns, text, json, csv strings.Builder
	sim := proc.New(append([]proc.Option{proc.TraceTo(&lines), proc.TraceText(&columns)}, fromMonday...)...)
	sim.Spawn("a", func(p *proc.Process) { p.Advance(33.1) })
	runTo(t, sim, 48)
	sim.Close()
	r := report.Of(sim)
	if r.WriteText(&text) != nil || r.WriteJSON(&json) != nil || r.WriteCSV(&csv) != nil {
		t.Fatal("a report was not written")
	}
	for want, got := range map[string]*strings.Builder{
		`"action":"end","date":"2027-01-05T09:06:00Z"`:                &lines,
		"Tue 2027-01-05 09:06:00 t=33.1 ":                             &columns,
		"From Mon 4 Jan 2027 00:00 UTC to Wed 6 Jan 2027 00:00 UTC\n": &text,
		`"to_date": "2027-01-06T00:00:00Z"`:                           &json,
		"run,,epoch,2027-01-04T00:00:00Z\n":                           &csv,
	} {
		if !strings.Contains(got.String(), want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestMisuseOfACalendar(t *testing.T) {
	follow := func(text string) func(*proc.Sim) {
		return func(sim *proc.Sim) { resource.NewFacility(sim, "lathe").Follow(calendar.Hours(text)) }
	}
	for _, c := range []struct {
		want   string
		opts   []proc.Option
		misuse func(*proc.Sim)
	}{
		{`column 5, at "Fry"`, fromMonday, follow("Mon-Fry")},
		{"one entity at a time", fromMonday, follow("Mon x2")},
		{"proc.Epoch", nil, follow("Mon")},
		{"proc.Epoch", nil, func(sim *proc.Sim) { sim.Date(0) }},
		{"proc.Epoch", nil, func(sim *proc.Sim) { resource.NewCalendar(sim, "office", officeHours).Between(0, 1) }},
		{"proc.Epoch", nil, func(sim *proc.Sim) {
			sim.Source("a", random.Times(1).Follow(officeHours), func(*proc.Process) {})
		}},
		{"proc.TimeUnit", fromMonday[1:], func(*proc.Sim) {}},
		{"has no date", fromMonday, func(sim *proc.Sim) { sim.Date(math.Inf(1)) }},
		{"whole number", fromMonday, func(sim *proc.Sim) { resource.NewStorage(sim, "crew", 2).Follow(calendar.Hours("Mon x0.5")) }},
		{"already has a schedule", fromMonday, func(sim *proc.Sim) {
			lathe := resource.NewFacility(sim, "lathe")
			lathe.Follow(officeHours)
			lathe.Follow(officeHours)
		}},
	} {
		sim := proc.New(c.opts...)
		c.misuse(sim)
		simtest.WantError(t, sim.Run(), proc.ErrMisuse, c.want, "calendar_test.go")
		sim.Close()
	}
}
