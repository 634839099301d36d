package compiler_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A generator writes one random body and its helpers, for testdata/random/world.go.
// It fills in templates, in which a hole is a dollar sign and a letter:
//
//	$i an int         $b a bool          $n a small constant    $l a place to assign to
//	$v a variable     $B a block         $L a loop's block      $S a switch's statements
//	$F the statements of a function with no result, and $G of one that returns an int
//	$x and $y are new variables, which come into scope at $+ and leave it at $-
//	$u a unique name  $U a second one    $h a helper's name
type generator struct {
	*rand.Rand
	seed, serial, budget, helpers int
	place
}

// A place is what the code that is being written can refer to.
type place struct {
	variables []string
	declared  []string // in the innermost block
	exits     []string // the statements that leave a loop, a switch or the function
	depth     int
	nesting   int // of function literals
}

var ints = []string{
	"$v", "$v", "$v", "$v", "$n", "w.shared", "w.note($i)", "($i + $i)", "($i - $i*$i)", "-($i)", "($i<<($v&3))",
	"c.n", "c.row[$v&1]", "len(w.later)", "min($i, $i)", "int(float64($v&255+int($i)&7) / 2)", "[]int{$i, $i}[$v&1]",
	"map[int]int{1: $i}[1]", "(cell{n: $i}).n", "any($i).(int)", "<-filled($i)", "*new($i)",
	"w.wait(p, $i)", "w.wait(p, $i)", "w.queue.Get(p)", "p.Select(proc.Timeout(span($i)), proc.Work(1))",
	"sum(p, $i, $i)", "sum(p, []int{$i}...)", "echo(p, $i)", "echo[int](p, $i)", "last(p, []int{$i, $i})",
	"min(w.pair(p, $i))", "c.read(p)", "c.bump(p)", "(&shelf[int]{item: $i}).swap(p, $i)", "(&shelf[string]{}).bump(p)",
	"reader(c).read(p)", "reader(&c).read(p)", "reader(&shelf[int]{}).read(p)", "cell.read(c, p)", "echo(p, w.wait)(p, $i)", "echo(p, c.read)(p)", "echo(p, w.queue.Get)(p)",
	"$h(w, p, $i)", "$h(w, p, $i)", "func() int {$G}()", "func($x int) int {$+$G$-}($i)",
}

var bools = []string{
	"$v&1 == 0", "$i < $i", "$i&3 != 0", "!($b)", "($b && $b)", "($b || $b)", "echo(p, $b)", "w.desk.Waiting() > 0",
	"w.hall.LeadWithin(p, 1, func($x int) {$+$F$-})",
}

var simpleStatements = []string{
	"w.log($i, $i)", "w.log($v, $v, c)", "w.log($b)", "$l = $i", "$l += $i", "$l++", "$l, $l = $i, $i", "_ = $i",
	"$l, _ = w.pair(p, $i)", "p.Advance(span($i))", "p.Advance(1)", "w.desk.Use(p, span($i))", "w.queue.Get(p)",
	"w.queue.Put(p, $i)", "w.wait(p, $i)", "(w.wait(p, $i))", "filled() <- $i", ";", "w.hall.Lead(p, func(int) { p.Advance(1) })",
	"w.keep(func() int { return $v })", "w.keep(func() int { $v++; return $v })", "{ $u := &$v; w.keep(func() int { return *$u }) }",
	"{ $u := c.row[:]; p.Advance(1); $u[0]++ }", "defer w.log($i, $v)", "defer c.show(w)", "defer func() { w.log($v); $v++ }()",
	"if $b { $E }", "if $b { $E }", "if $b { $E }",
}

var declarations = []string{
	"$x := $i$+", "$x := $i$+", "var $x int$+", "var $x int = $i$+", "var $x, $y = $i, $i$+", "$x, $y := w.pair(p, $i)$+",
	"$x, $u := map[int]int{0: 1}[$i&1]$+; w.log($u)", "const $u = $n + len(c.row); $x := $u$+",
	"$x := 0; $x, $y := $i, $i$+",
}

var compoundStatements = []string{
	"$B", "if $b $B", "if $b $B else $B", "if $x := $i; $+$b $B else if $b $B$-",
	"$u: for $x := 0; $+$x < 3 && w.more(); $x++ $L$-", "$u: for $x, $y := 0, $i; $+w.more() && $x < 2; $x += 1 + $i&1 $L$-",
	"$u: for w.more() && $b $L", "$u: for range 2 $L", "$u: for $x := range $i & 3 $+$L$-", "$u: for $v = range 2 $L",
	"$u: for $x, $y := range []int{$i, $i} $+$L$-", "$u: for _, $x := range c.row $+$L$-", "$u: for $x, $y := range &c.row $+$L$-",
	"$u: for $x := range c.row $+$L$-", `$u: for $x, $U := range "é\xffa" { $+w.log($U); $L$- }`,
	"$u: for $x, $y := range map[int]int{$v: $i} $+$L$-", "$u: for $x := range closed(filled($i, $i)) $+$L$-",
	"$u: for $x := range slices.Values([]int{$i, 2}) $+$L$-",
	"$u: switch $i & 3 { case 0, $v: $S; case w.note($i): $S; fallthrough; default: $S; case 2: $S }",
	"$u: switch $x := $i; { $+case $b: $S; case $b, $b: $S$- }",
	"$u: switch $U := boxed($i).(type) { case int: w.keep(func() int { return $U }); $S; w.log($U); case nil, string: $S; w.log($U); default: $S }",
	"$u: switch boxed($i).(type) { case cell: $S }",
	"$u: select { case $x, $U := <-filled($i): $+$S; w.log($U)$-; case (chan int)(nil) <- 1: $S }",
	"$u: select { case $l = <-filled($v): $S; default: }", "$u: select { case <-filled(): ; default: $S }",
	"{ $U: $B; if w.more() && $b { goto $U } }", "{ if $b { goto $U }; $B; $U: }",
	"{ $U: $x := $i$+; w.keep(func() int { $x++; return $x }); $B; if w.more() && $b { goto $U }$- }",
	"func() {$F}()", "defer func($x int) {$+$F$-}($i)", "{ $u := func() {$F}; $u(); $u() }",
	"{ $u := func($x int) int {$+$G$-}; $l = $u($i) + $u(1) }",
	"{ var $u func(int); $u = func($x int) { if $+w.more() && $x > 0 { $u($x - 1) }; func() {$F}()$- }; $u(2) }",
	"{ $u := w.sim.Spawn(\"child\", func(p *proc.Process) {$F}); $B; $u.Kill() }",
	"p.Select(w.sim.Spawn(\"child\", func(p *proc.Process) {$F}).Done())",
	"chain.Split(p, \"part\", 2, func(p *proc.Process, $x int) {$+$F$-})",
	"w.hall.Lead(p, func($x int) {$+$F$-})",
	"{ $u := make(chan int); go func(c chan int, x int) { c <- x }($u, $i); w.log(<-$u) }",
}

// These end a run, or leave a function uncompiled, so they are few.
var rareStatements = []string{
	"if $b { panic($i) }", "if $b { p.Kill() }", "if $b { p.Kill() }", "if $b { w.desk.Release(p) }", "w.log([]int{1}[$v&1])",
	"defer w.rescue()", "defer func() { w.log(recover()) }()", "defer func() { p.Advance(1) }()", "defer w.wait(p, $i)",
	"{ type $u int; w.log($u($i)) }", "func() { defer w.rescue(); $h(w, p, $i); panic($n) }()",
}

// randomBody returns the declarations for one seed.
func randomBody(seed int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), seed: seed}
	var out strings.Builder
	size := 1 + g.IntN(1+g.IntN(16)) // most are small, since building them is what takes the time
	for range 1 + size/8 {
		g.budget, g.place = size/2, place{variables: []string{"a", "r"}}
		fmt.Fprintf(&out, "func %s(w *world, p *proc.Process, a int) (r int) {\nvar c cell; _ = c\nif !w.more() { return }\n{%s}\n}\n",
			g.helper(g.helpers), g.function("return", "return $i"))
		g.helpers++
	}
	g.budget, g.place = 2+size, place{variables: []string{"a"}}
	fmt.Fprintf(&out, "func life%d(w *world, p *proc.Process) {\na, c := p.Ordinal(), cell{}; _, _ = a, c\n{%s}\n}\n", seed, g.function("return"))
	fmt.Fprintf(&out, "func init() { bodies = append(bodies, body{%[1]d, life%[1]d}) }\n", seed)
	return out.String()
}

func (g *generator) helper(i int) string { return fmt.Sprintf("helper%dx%d", g.seed, i) }

func (g *generator) pick(choices []string) string { return choices[g.IntN(len(choices))] }

// function returns the statements of a function that can return in the given ways.
func (g *generator) function(returns ...string) string {
	defer func(outer place) { g.place = outer }(g.place)
	g.exits = returns
	g.nesting++
	return "{" + g.statements() + "}\n" + g.fill(g.pick(returns)) + "\n"
}

// statements returns the inside of a block, which has further ways out.
func (g *generator) statements(exits ...string) string {
	defer func(outer place) { g.place = outer }(g.place)
	g.exits, g.declared, g.depth = slices.Concat(g.exits, exits), nil, 0
	text := "\n"
	for n := 1 + g.IntN(min(4, max(1, g.budget))); n > 0; n-- {
		g.budget--
		switch roll := g.IntN(100); {
		case roll < 3:
			text += g.fill(g.pick(rareStatements))
		case roll < 22 && len(g.declared) < 3:
			text += g.fill(g.pick(declarations))
		case roll < 60 && g.budget > 0 && g.nesting < 4:
			text += g.fill(g.pick(compoundStatements))
		default:
			text += g.fill(g.pick(simpleStatements))
		}
		text += "\n"
	}
	for _, name := range g.declared {
		text += "w.see(" + name + ")\n"
	}
	return text
}

func (g *generator) expression(templates []string, plain string) string {
	if g.depth >= 3 || g.IntN(3) < g.depth {
		return g.fill(plain)
	}
	template := g.pick(templates)
	if strings.Contains(template, "func(") && (g.budget <= 0 || g.nesting >= 3) {
		template = plain
	}
	g.depth++
	defer func() { g.depth-- }()
	return g.fill(template)
}

var hole = regexp.MustCompile(`\$.`)

func (g *generator) fill(template string) string {
	g.serial++
	unique, outer := fmt.Sprint("u", g.serial), g.place
	// There are few names, so that they often hide each other.
	names := slices.DeleteFunc([]string{"a", "b", "d", "e", "k"}, func(name string) bool { return slices.Contains(g.declared, name) })
	g.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	names = append(names, unique+"x", unique+"y")[:strings.Count(template, "$+")+min(1, strings.Count(template, "$y"))]
	labelled := false
	block := func(exits ...string) string {
		use := ""
		if !strings.HasSuffix(template, "$+") && len(g.variables) > len(outer.variables) {
			use = "w.see(" + strings.Join(names, "); w.see(") + ");"
		}
		if len(exits) > 0 && !labelled {
			use, labelled = use+" if w.fuel < -500 { break "+unique+" };", true
		}
		return use + "{" + g.statements(exits...) + "}"
	}
	return hole.ReplaceAllStringFunc(template, func(hole string) string {
		switch hole[1] {
		case 'i':
			return g.expression(ints, "$v")
		case 'b':
			return g.expression(bools, "$v&1 == 1")
		case 'n':
			return fmt.Sprint(g.IntN(4))
		case 'v':
			return g.pick(g.variables)
		case 'l':
			return g.fill(g.pick([]string{"$v", "$v", "$v", "w.shared", "c.n", "c.row[$i&1]"}))
		case 'h':
			return g.helper(g.IntN(max(1, g.helpers)))
		case 'E':
			return g.fill(g.pick(g.exits))
		case 'B':
			return "{" + block() + "}"
		case 'L':
			return "{" + block("break", "continue", "break "+unique, "continue "+unique) + "}"
		case 'S':
			return block("break", "break "+unique)
		case 'F':
			return g.function("return")
		case 'G':
			return g.function("return $i")
		case 'x':
			return names[0]
		case 'y':
			return names[1]
		case 'u':
			return unique
		case 'U':
			return unique + "b"
		case '+':
			g.variables, g.declared = slices.Concat(g.variables, names), slices.Concat(g.declared, names)
		case '-':
			g.place = outer
		}
		return ""
	})
}
