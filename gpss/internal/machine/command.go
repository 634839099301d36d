package machine

import (
	"fmt"
	"math"
	"slices"

	"github.com/tocher-sim/tocher/gpss/internal/compile"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/fault"
)

// endless is the termination count of a run that only the clock ends.
const endless = math.MaxInt / 2

// Run obeys the model's commands. It reports whether it got to their end, and
// was not stopped from outside or by EXIT or HALT.
func (m *Machine) Run() (finished bool, err error) {
	defer m.catch(&err)
	defer m.closeAllData()
	for _, cmd := range m.script() {
		m.command, m.here, m.active, m.subject, m.work = cmd, nil, nil, nil, 0
		if !m.obey(cmd) || m.control.exited {
			return false, nil
		}
	}
	return true, nil
}

func isStart(cmd *compile.Command) bool { return cmd.Verb == "START" }

// CanRun reports whether the model says by itself how long to run, or has no need to.
func CanRun(model *compile.Model) bool {
	return !lacksStart(model) || slices.ContainsFunc(model.Commands, func(cmd *compile.Command) bool { return cmd.Verb == "STEP" })
}

func lacksStart(model *compile.Model) bool {
	return len(model.Blocks) > 0 && !slices.ContainsFunc(model.Commands, isStart) && !OnlyConducts(model)
}

// OnlyConducts reports whether the model leaves all its runs to an experiment.
func OnlyConducts(model *compile.Model) bool {
	return !slices.ContainsFunc(model.Commands, isStart) &&
		slices.ContainsFunc(model.Commands, func(cmd *compile.Command) bool { return cmd.Verb == "CONDUCT" })
}

// script returns the commands, with the START that the settings ask for.
func (m *Machine) script() []*compile.Command {
	commands := slices.Clone(m.Commands)
	var count *compile.Expr
	if m.Start > 0 {
		count = &compile.Expr{Value: float64(m.Start)}
	}
	if lacksStart(m.Model) && (m.Start > 0 || !math.IsInf(m.Until, 1)) {
		added := &compile.Command{Pos: m.Blocks[len(m.Blocks)-1].Pos, Verb: "START", Operands: []*compile.Expr{count, 3: nil}}
		end := slices.IndexFunc(commands, func(cmd *compile.Command) bool { return cmd.Verb == "EXIT" })
		if end < 0 {
			end = len(commands)
		}
		return slices.Insert(commands, end, added)
	}
	for i, cmd := range slices.Backward(commands) {
		if isStart(cmd) && m.Start > 0 {
			commands[i] = new(*cmd)
			commands[i].Operands = append([]*compile.Expr{count}, cmd.Operands[1:]...)
			break
		}
	}
	return commands
}

func (m *Machine) obey(cmd *compile.Command) (goOn bool) {
	o := cmd.Operands
	switch cmd.Verb {
	case "START":
		return m.start(cmd)
	case "CONTINUE":
		if m.remaining <= 0 {
			m.writeReport(!m.Classic)
			return true
		}
		return m.proceed(0, true, !m.Classic)
	case "STEP":
		return m.step(cmd)
	case "STOP":
		m.setStop(stopCondition{m.integerOr(o[0], 0), m.integerOr(o[1], 0)}, cmd.Words[2] != "OFF")
	case "EXIT", "HALT":
		return false
	case "REPORT":
		m.writeReport(!m.Classic)
	case "SHOW":
		m.print("%s", m.format(m.value(o[0])))
	case "RESET":
		census.ResetStats(m.sim.Sim)
	case "CLEAR":
		m.obeyClear(cmd)
	case "RMULT":
		m.reseed(o)
	case "BLOCK":
		m.redefine(cmd.Block)
	case "INITIAL":
		m.initial(cmd.Entity, m.value(o[0]))
	case "CONDUCT":
		m.conduct(o[0])
	case "INTEGRATE":
		m.defineIntegral(cmd)
	case "SAVEVALUE", "MSAVEVALUE":
		m.assign(nil, &block{definition: define(cmd.Block)})
		m.noteChange(map[string]compile.Class{"SAVEVALUE": compile.X, "MSAVEVALUE": compile.MX}[cmd.Verb], cmd.Block.A)
	case "LOGIC", "PLUS", "INTEGRATION":
		m.act(nil, &block{definition: define(cmd.Block)})
	default:
		m.define(cmd)
	}
	return true
}

func (m *Machine) define(cmd *compile.Command) {
	given := func() float64 {
		if v, ok := m.Set[cmd.Name]; ok {
			return v
		}
		return m.value(cmd.Operands[0])
	}
	switch cmd.Verb {
	case "EQU":
		v := given()
		m.value(cmd.Entity) // the name uses up a number, though it does not keep it
		m.setName(cmd.Entity, v)
	case "PROCEDURE":
		m.value(cmd.Entity) // its name takes a number, as that of any definition does
	case "STORAGE":
		if v := m.Set[cmd.Name]; v != math.Trunc(v) {
			m.stop("cannot set the capacity of %s to %v, which is not a whole number", cmd.Name, v)
		}
		m.storages.define(cmd.Entity).resize(m.atLeast(0, m.toInteger(given()), "the capacity"))
		m.noteChange(compile.R, cmd.Entity)
	case "TABLE", "QTABLE":
		m.defineTable(cmd)
	case "MATRIX":
		m.defineMatrix(cmd)
	case "FUNCTION":
		m.functions.define(cmd.Entity).Function = m.settled(cmd.Function)
		m.noteChange(compile.FN, cmd.Entity)
	case "VARIABLE", "FVARIABLE":
		m.variables.define(cmd.Entity).formula = cmd.Operands[0]
		m.noteChange(compile.V, cmd.Entity)
	case "BVARIABLE":
		m.booleans.define(cmd.Entity).formula = cmd.Operands[0]
		m.noteChange(compile.BV, cmd.Entity)
	}
}

func (m *Machine) redefine(b *compile.Block) {
	old := m.blocks[b.Number]
	if (old.Verb == compile.Generate) != (b.Verb == compile.Generate) && m.primed || old.current > 0 && old.Verb != b.Verb {
		m.stop("block %d is in use: CLEAR before giving it another verb", b.Number)
	}
	old.definition = define(b)
	old.guarded = old.guarded || m.advancesGuarded && b.Verb == compile.Advance
}

func (m *Machine) start(cmd *compile.Command) bool {
	o := cmd.Operands
	m.remaining = m.atLeast(1, m.integerOr(o[0], endless), "the termination count")
	counts := func(b *block) bool { return b.Block != nil && b.Verb == compile.Terminate && b.A != nil }
	if math.IsInf(m.Until, 1) && len(m.stops) == 0 && !slices.ContainsFunc(m.blocks, counts) {
		m.stop("no TERMINATE has a count, so the run would never end: write TERMINATE 1, or give --until")
	}
	if m.sim.StatsSince() >= m.Until {
		m.stop("the time to run until came before the RESET, so nothing is left to measure: give a later --until, or a shorter warm-up")
	}
	if m.control.hasRun && m.sim.Now() == 0 && !m.Classic {
		census.ResetStats(m.sim.Sim)
	}
	every := 0
	if m.Classic {
		every = m.count(o[2], 0, "the interval between reports")
	}
	return m.proceed(every, cmd.Words[1] != "NP", !m.Classic || m.integerOr(o[3], 0) != 0)
}

// proceed runs the model until its count, its time or a stop condition ends that,
// with a report after every so many terminations.
func (m *Machine) proceed(every int, final, chains bool) (goOn bool) {
	experiment := m.plus
	m.control.running, m.control.hasRun, m.plus = true, true, plusPlace{}
	defer func() { m.control.running, m.plus = false, experiment }()
	m.prime()
	defer m.Ran()
	last := 0 // the count that ends the run
	if m.steps > 0 {
		last = -endless
	}
	for m.paused = m.control.exited; !m.paused && m.remaining > last && m.sim.Now() <= m.Until; {
		if m.interim = last; every > 0 {
			m.interim = max(0, m.remaining-every)
		}
		if err := m.runUntilStopped(); m.fault == nil {
			m.fault = err
		}
		m.control.lastMover, m.here, m.active, m.subject = m.active, nil, nil, nil
		if m.fault != nil || m.paused {
			return m.fault == nil
		}
		if m.remaining > m.interim {
			if m.Interrupted = m.sim.Stopped(); m.Interrupted {
				return false
			}
			if math.IsInf(m.Until, 1) {
				m.ranDry()
			}
			break
		}
		if m.remaining > 0 {
			m.writeReport(chains)
		}
	}
	if final {
		m.writeReport(chains)
	}
	return true
}

func (m *Machine) ranDry() {
	fullest := slices.MaxFunc(m.blocks[1:], func(a, b *block) int { return a.current - b.current })
	waiting := ""
	if fullest.current > 0 {
		waiting = fmt.Sprintf("; %d wait for ever, %d of them in the %v on line %d", m.live, fullest.current, fullest.Verb, fullest.Line)
	}
	if m.steps > 0 {
		m.stopFor(fault.ErrStalled, "no transaction can move, and %d steps are left%s", m.steps, waiting)
	}
	m.stopFor(fault.ErrStalled, "no transaction can move, and the termination count is still %d%s", m.remaining, waiting)
}
