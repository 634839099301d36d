package reference

import (
	"math/bits"
	"slices"

	"pgregory.net/rapid"
)

// A vocabulary is verbs that bear on each other. Those named twice are drawn more often.
type vocabulary struct{ actions, waits []word }

var (
	// What both schedulers know.
	themes = []vocabulary{
		{[]word{"release", "priority", "kill", "revoke"}, []word{"take", "all", "take"}},
		{[]word{"kill", "tryput", "tryget"}, []word{"get", "put"}},
		{[]word{"kill", "priority"}, []word{"attend", "lead"}},
		{[]word{"break", "repair", "repair", "handover", "break", "revoke"}, []word{"take", "work"}},
		{[]word{"supply", "capacity", "release", "handover"}, []word{"all", "take"}},
		{[]word{"set", "break", "set", "repair"}, []word{"when", "take"}},
		{[]word{"close", "open", "admit", "close"}, []word{"pass"}},
		{[]word{"set", "interrupt", "spawn", "reset", "cancel"}, []word{"when", "done", "when"}},
		{[]word{"capacity", "capacity", "left", "break", "repair"}, []word{"take", "evicted", "take", "all"}},
		{[]word{"rekey", "reorder", "priority", "rekey"}, []word{"take", "change", "take"}},
		{[]word{"supply", "release", "kill"}, []word{"deliver", "take", "all"}},
		{[]word{"remove", "tryput", "remove"}, []word{"put", "get"}},
		{[]word{"release", "close", "open", "admit"}, []word{"hire", "all", "all"}},
	}
	// What only Tocher knows.
	moreThemes = []vocabulary{
		{[]word{"release", "kill", "release"}, []word{"take", "share", "evicted"}},
		{[]word{"tryput", "kill", "tryget"}, []word{"batch", "put", "get"}},
		{[]word{"split", "kill", "split"}, []word{"gather", "assemble", "match"}},
		{[]word{"broadcast", "unlink", "enlist", "kill"}, []word{"listen", "link"}},
	}
	// These make sense only in a select.
	alternatives = []word{"timeout", "work", "interrupted", "timeout", "default", "turnedaway", "evicted", "change"}
)

func isAction(verb word) bool {
	has := func(v vocabulary) bool { return slices.Contains(v.actions, verb) }
	return slices.ContainsFunc(themes, has) || slices.ContainsFunc(moreThemes, has)
}

// A drawer draws the parts of a model.
type drawer struct {
	*rapid.T
	full bool // with what only Tocher knows
}

// upTo is close to uniform, where rapid leans to small numbers, and still shrinks to 0.
func (d drawer) upTo(n int) int {
	const golden = 0x9e3779b97f4a7c15
	scaled, _ := bits.Mul64(rapid.Uint64().Draw(d.T, "n")*golden, uint64(n+1))
	return int(scaled)
}

func pick[T any](d drawer, from []T) T { return from[d.upTo(len(from)-1)] }

func (d drawer) flag() bool             { return rapid.Bool().Draw(d.T, "flag") }
func (d drawer) one(words ...word) word { return pick(d, words) }

func several[T any](d drawer, least, most int, one func(drawer) T) []T {
	each := rapid.Custom(func(t *rapid.T) T { return one(drawer{t, d.full}) })
	return rapid.SliceOfN(each, least, most).Draw(d.T, "several")
}

func models(full bool) *rapid.Generator[model] {
	return rapid.Custom(func(t *rapid.T) model {
		d := drawer{t, full}
		m := model{
			Tenths: d.flag(), Gate: d.line(), Meeting: d.line(),
			Pools: several(d, 1, maxPools, drawer.pool), Queues: several(d, 1, maxQueues, drawer.queue),
		}
		// A model keeps to a few themes, so that their verbs meet each other.
		var v vocabulary
		chosen := several(d, 1, 3, func(d drawer) vocabulary { return pick(d, themes) })
		if full {
			chosen = append(chosen, pick(d, moreThemes))
		}
		for _, theme := range chosen {
			v.actions, v.waits = append(v.actions, theme.actions...), append(v.waits, theme.waits...)
		}
		m.Actors = several(d, 1+d.upTo(5), 9, v.actor)
		m.Children = several(d, 0, 2, v.script)
		return m
	})
}

func (d drawer) line() (l lineSpec) {
	l.Order = d.one("", "", "", "fifo", "lifo", "key")
	if d.full && d.upTo(7) == 7 {
		l.Order = "random"
	}
	if l.Bounded = d.upTo(5) == 5; l.Bounded {
		l.Max = d.upTo(2)
	}
	return l
}

func (d drawer) pool() poolSpec {
	p := poolSpec{Kind: d.one("facility", "storage", "storage", "stock", "own", "member", "member"), Units: 1, Line: d.line()}
	if p.Kind == "member" {
		p.Line, p.Skills = lineSpec{}, d.upTo(2)
	} else if p.Kind != "facility" {
		p.Units, p.FirstFit = pick(d, []int{3, 2, 4, 3, 1, 5, 0}), d.upTo(2) == 2
		if d.upTo(7) == 7 {
			p.Line.Order = "smallest"
		}
	}
	if p.Kind == "stock" {
		p.Room = d.upTo(3)
		return p
	}
	if p.Kind == "facility" || p.Kind == "storage" {
		p.Policy = d.one("", "resume", "restart", "", "resume", "restart", "drop")
		p.ByKey = p.Policy != "" && d.upTo(3) == 3
	}
	if p.NoOvertime = d.flag(); d.full {
		p.Calendar = d.one("", "shifts", "breakdowns")
	}
	return p
}

func (d drawer) queue() queueSpec {
	return queueSpec{Order: d.one("", "lifo", "priority", "key"), Capacity: d.upTo(2)}
}

func (v vocabulary) actor(d drawer) actor {
	a := actor{Kind: d.one("process", "process", "source", "process", "event", "activity"), Priority: pick(d, []int{0, 1, 0, 2, 3})}
	switch a.Kind {
	case "event":
		a.Start, a.Script = d.upTo(8), several(d, 1, 3, v.action)
	case "activity":
		a.When, a.More, a.Script = d.fill("when"), d.upTo(2), several(d, 0, 3, v.action)
	case "source":
		a.Gap, a.More = d.upTo(3), d.upTo(2)
		fallthrough
	default:
		a.Stepped, a.Start, a.Script = d.flag(), d.upTo(3), v.script(d)
		if a.Kind == "process" && a.Start == 0 && d.flag() {
			a.Early = d.upTo(2)
		}
		if d.upTo(3) == 3 {
			a.Deferred = several(d, 1, 2, v.action)
		}
	}
	return a
}

func (v vocabulary) script(d drawer) []op { return slices.Concat(several(d, 1, 7, v.phrase)...) }
func (v vocabulary) action(d drawer) op   { return d.fill(d.one(v.actions...)) }
func (v vocabulary) wait(d drawer) op     { return d.fill(d.one(v.waits...)) }

// phrase draws a few ops that belong together.
func (v vocabulary) phrase(d drawer) []op {
	switch verb := d.one("wait", "action", "both", "hold", "work", "select", "wait", "action", "use", "within"); verb {
	case "wait":
		return []op{v.wait(d)}
	case "action":
		return several(d, 1, 3, v.action)
	case "both":
		return []op{v.wait(d), v.action(d)}
	case "hold":
		take := d.fill("take")
		return []op{take, pick(d, []func(drawer) op{v.wait, v.choice, drawer.work})(d), {Verb: "release", On: take.On, N: take.N}}
	case "within":
		return []op{{Verb: "select", Cases: []op{v.wait(d), d.fill("timeout"), {Verb: "turnedaway"}}}}
	case "select":
		return []op{v.choice(d)}
	default:
		return []op{d.fill(verb)}
	}
}

func (d drawer) work() op { return d.fill("work") }

func (v vocabulary) choice(d drawer) op {
	return op{Verb: "select", Cases: several(d, 1, 4, func(d drawer) op {
		if d.flag() {
			return d.fill(d.one(alternatives...))
		}
		return v.wait(d)
	})}
}

// fill draws the arguments that the verb has.
func (d drawer) fill(verb word) op {
	o := op{Verb: verb}
	has := func(verbs ...word) bool { return slices.Contains(verbs, verb) }
	if has("take", "use", "release", "revoke", "handover", "supply", "capacity", "break", "repair", "set", "spawn",
		"when", "get", "put", "tryput", "tryget", "batch", "hire", "split",
		"evicted", "change", "reorder", "deliver", "remove") {
		o.On = pick(d, []int{0, 1, 0, 2})
	}
	if has("take", "use", "release", "revoke", "handover", "supply", "capacity", "set", "spawn", "when", "get", "lead",
		"admit", "priority", "batch", "unlink", "gather", "assemble", "match", "change", "deliver", "remove") {
		o.N = pick(d, []int{1, 1, 2, 0, 1, 2, 3})
	}
	if has("work", "timeout", "use", "lead", "when", "batch", "share", "change") {
		o.D = pick(d, []int{1, 0, 2, 1, 3, 4})
	}
	if has("kill", "interrupt", "priority", "handover", "revoke", "done", "cancel", "left", "when", "change") {
		o.Who = d.upTo(7)
	}
	if has("when", "get", "lead", "spawn", "change", "remove") {
		o.Flag = d.flag()
	}
	switch verb {
	case "when", "change":
		o.Test = d.one("", "available", "taken", "waiting", "items", "closed", "clock")
	case "all":
		o.Cases = several(d, 2, 3, func(d drawer) op { return d.fill(d.one("take", "take", "take", "take", "hire", "pass", "deliver")) })
	}
	return o
}
