package machine

import (
	"github.com/tocher-sim/tocher/gpss/internal/compile"
)

// control is what procedures need to steer the simulation.
type control struct {
	console             *compile.Console
	conducting, running bool
	exited              bool
	hasRun              bool  // since the last CLEAR
	lastMover           *xact // whose attributes the commands after a run read
}

// An ending is the panic that leaves all procedures when the program ends inside one.
type ending struct{}

// commandWork is what a DoCommand counts for, so that a loop of them that starts no run is stopped.
const commandWork = 200

func (m *Machine) conduct(call *compile.Expr) {
	m.control.conducting = true
	m.value(call)
	m.control.conducting = false
}

func (m *Machine) callControl(u compile.Utility, args []*compile.Expr) float64 {
	switch u {
	case compile.DoCommand:
		m.doCommand(m.text(args[0]))
	case compile.Anova:
		return m.anova(m.matrices.at(args[0]), m.integer(args[1]), m.integer(args[2]))
	case compile.Effects, compile.ScreeningEffects:
		m.effects(m.matrices.at(args[0]))
	case compile.FitSurface:
		return m.fitSurface(args)
	case compile.Exit:
		if m.control.exited = true; !m.control.running {
			panic(ending{})
		}
		m.pause()
	default:
		m.refuseOutsideCall()
	}
	return 0
}

func (m *Machine) refuseOutsideCall() {
	m.stop("calls to outside libraries are not supported: write the function as a PLUS procedure")
}

func (m *Machine) doCommand(text string) {
	c := &m.control
	if !c.conducting || c.running {
		m.stop("only an experiment that CONDUCT has started can call DoCommand, and not from inside a run")
	}
	if c.console == nil {
		c.console = compile.NewConsole(m.Model)
		m.Model = c.console.Model
	}
	m.spend(commandWork)
	commands, err := c.console.Compile(text)
	if err != nil {
		m.stop("DoCommand(%.200q): %v", text, err)
	}
	m.names = append(m.names, make([]name, len(m.Names)-len(m.names))...)
	outer := m.command
	for _, cmd := range commands {
		m.command = &compile.Command{Pos: outer.Pos, Verb: "DoCommand " + cmd.Verb}
		if !m.obey(cmd) || c.exited {
			panic(ending{})
		}
	}
	m.command = outer
}

// query reads an attribute of any transaction.
func (m *Machine) query(u compile.Utility, args []*compile.Expr) float64 {
	x := m.transaction(args[0])
	switch {
	case u == compile.QueryXNExist:
		return truth(x != nil)
	case x == nil:
		m.stop("%v is asked about a transaction that does not exist", u)
	case u == compile.QueryXNParameter:
		return m.parameter(x, args[1])
	case u == compile.QueryXNAssemblySet:
		return float64(x.assembly)
	case u == compile.QueryXNPriority:
		return float64(x.e.Priority())
	}
	return x.mark
}
