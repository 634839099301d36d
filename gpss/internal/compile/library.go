package compile

import (
	"maps"
	"slices"
	"strings"

	"github.com/tocher-sim/tocher/gpss/internal/syntax"
)

// Builtin is a procedure of the library.
type Builtin int

// The procedures. Those from Beta on are distributions, and take a stream first.
const (
	Abs Builtin = iota
	Atn
	Cos
	Exp
	Int
	Log
	Sin
	Sqr
	Tan
	Beta
	Binomial
	Duniform
	Exponential
	ExtvalA
	ExtvalB
	Gamma
	Geometric
	InvGauss
	InvWeibull
	Laplace
	Logistic
	LogLaplace
	LogLogis
	LogNormal
	NegBinom
	Normal
	Pareto
	Pearson5
	Pearson6
	Poisson
	Triangular
	Uniform
	Weibull
)

const (
	located = "(stream,locate,scale)"
	shaped  = "(stream,locate,scale,shape)"
)

var signatures = [...]string{
	Abs: "ABS(x)", Atn: "ATN(x)", Cos: "COS(x)", Exp: "EXP(x)", Int: "INT(x)", Log: "LOG(x)", Sin: "SIN(x)", Sqr: "SQR(x)", Tan: "TAN(x)",
	Beta: "BETA(stream,min,max,shape1,shape2)", Binomial: "BINOMIAL(stream,trials,p)", Duniform: "DUNIFORM(stream,min,max)",
	Exponential: "EXPONENTIAL" + located, ExtvalA: "EXTVALA" + located, ExtvalB: "EXTVALB" + located, Gamma: "GAMMA" + shaped,
	Geometric: "GEOMETRIC(stream,p)", InvGauss: "INVGAUSS" + shaped, InvWeibull: "INVWEIBULL" + shaped, Laplace: "LAPLACE" + located,
	Logistic: "LOGISTIC" + located, LogLaplace: "LOGLAPLACE" + shaped, LogLogis: "LOGLOGIS" + shaped, LogNormal: "LOGNORMAL" + shaped,
	NegBinom: "NEGBINOM(stream,successes,p)", Normal: "NORMAL(stream,mean,deviation)", Pareto: "PARETO" + located,
	Pearson5: "PEARSON5" + shaped, Pearson6: "PEARSON6(stream,locate,scale,shape1,shape2)", Poisson: "POISSON(stream,mean)",
	Triangular: "TRIANGULAR(stream,min,max,mode)", Uniform: "UNIFORM(stream,min,max)", Weibull: "WEIBULL" + shaped,
}

// String returns the procedure's name and parameters.
func (b Builtin) String() string { return signatures[b] }

func namesIn(signatures []string) []string {
	names := make([]string, len(signatures))
	for i, s := range signatures {
		names[i], _, _ = strings.Cut(s, "(")
	}
	return names
}

// Utility is a procedure of the library that is neither mathematics nor a distribution.
type Utility int

// The utilities: for strings, for data streams, for transactions, and for control.
const (
	Align Utility = iota
	Catenate
	Copies
	DataType
	Find
	Left
	Length
	Lowercase
	Place
	PolyCatenate
	Right
	String
	StringCompare
	Substring
	Trim
	Uppercase
	Value
	Word

	OpenStream
	CloseStream
	ReadStream
	WriteStream
	SeekStream

	QueryXNExist
	QueryXNParameter
	QueryXNAssemblySet
	QueryXNPriority
	QueryXNM1

	DoCommand
	Anova
	Effects
	ScreeningEffects
	Exit
	FitSurface
	Call
	CallInteger
	CallString
	CallReal
)

var utilities = [...]string{
	Align:              "ALIGN(insert,source,offset)",
	Catenate:           "CATENATE(a,b)",
	Copies:             "COPIES(text,count)",
	DataType:           "DATATYPE(value)",
	Find:               "FIND(part,text)",
	Left:               "LEFT(text,count)",
	Length:             "LENGTH(text)",
	Lowercase:          "LOWERCASE(text)",
	Place:              "PLACE(insert,source,offset)",
	PolyCatenate:       "POLYCATENATE(text,...)",
	Right:              "RIGHT(text,count)",
	String:             "STRING(value)",
	StringCompare:      "STRINGCOMPARE(a,b)",
	Substring:          "SUBSTRING(text,offset,count)",
	Trim:               "TRIM(text)",
	Uppercase:          "UPPERCASE(text)",
	Value:              "VALUE(text)",
	Word:               "WORD(text,number)",
	OpenStream:         "OPEN(stream,file)",
	CloseStream:        "CLOSE(stream)",
	ReadStream:         "READ(stream)",
	WriteStream:        "WRITE(stream,text)",
	SeekStream:         "SEEK(stream,line)",
	QueryXNExist:       "QUERYXNEXIST(transaction)",
	QueryXNParameter:   "QUERYXNPARAMETER(transaction,parameter)",
	QueryXNAssemblySet: "QUERYXNASSEMBLYSET(transaction)",
	QueryXNPriority:    "QUERYXNPRIORITY(transaction)",
	QueryXNM1:          "QUERYXNM1(transaction)",
	DoCommand:          "DOCOMMAND(text)",
	Anova:              "ANOVA(matrix,dimension,interactions)",
	Effects:            "EFFECTS(matrix,aliases)",
	ScreeningEffects:   "SE_EFFECTS(matrix,aliases)",
	FitSurface:         "RSM_FITSURFACETODATA(runs,yields,centre,halfRanges,sense,bestYields,best,step,optimum)",
	Exit:               "EXIT(code)",
	Call:               "CALL(file,function)",
	CallInteger:        "CALL_INTEGER(file,function,value)",
	CallString:         "CALL_STRING(file,function,value)",
	CallReal:           "CALL_REAL(file,function,value)",
}

// String returns the procedure's name and parameters.
func (u Utility) String() string { return utilities[u] }

func (c *compiler) call(e *syntax.Expr) *Expr {
	if i, ok := c.procedures[e.Name]; ok {
		if c.Procedures[i].Experiment {
			c.errorf(e.Pos, "%s is an experiment, which only CONDUCT can start", e.Name)
		}
		return c.invocation(e, i)
	}
	names := namesIn(slices.Concat(signatures[:], utilities[:]))
	switch i := slices.Index(names, e.Name); {
	case i >= len(signatures):
		return c.utility(e, Utility(i-len(signatures)))
	case i >= 0:
		c.checkArguments(e, signatures[i])
		return &Expr{Op: Library, Index: i, Args: c.expressions(e.Args)}
	case strings.HasPrefix(e.Name, "RV") || e.Name == "FRN":
		c.errorf(e.Pos, "%s: %s", e.Name, syntax.NotGPSSH)
	case !c.maySuggest():
		c.errorf(e.Pos, "%s is not a known procedure", e.Name)
	default:
		c.errorf(e.Pos, "%s is not a known procedure%s", e.Name, suggestion(e.Name, slices.AppendSeq(names, maps.Keys(c.procedures))))
	}
	return constant(0)
}

func (c *compiler) invocation(e *syntax.Expr, procedure int) *Expr {
	if want := c.Procedures[procedure].Parameters; len(e.Args) != want && want >= 0 {
		c.errorf(e.Pos, "%s has %d parameters, but is given %d arguments", e.Name, want, len(e.Args))
	}
	return &Expr{Op: Invoke, Index: procedure, Args: c.expressions(e.Args)}
}

func (c *compiler) checkArguments(e *syntax.Expr, signature string) {
	if len(e.Args) != strings.Count(signature, ",")+1 && !strings.Contains(signature, "...") {
		c.errorf(e.Pos, "%s is given %d arguments", signature, len(e.Args))
	}
}

func (c *compiler) utility(e *syntax.Expr, u Utility) *Expr {
	c.checkArguments(e, utilities[u])
	call := &Expr{Op: UtilityCall, Index: int(u)}
	for i, arg := range e.Args {
		switch {
		case i == 0 && (u == Anova || u == Effects || u == ScreeningEffects), u == FitSurface && i != 4:
			call.Args = append(call.Args, c.operand(arg, 'x'))
		case i == 0 && (u >= OpenStream && u <= SeekStream || u == DataType), i == 1 && u == QueryXNParameter:
			call.Args = append(call.Args, c.operand(arg, 'e'))
		default:
			call.Args = append(call.Args, c.expression(arg))
		}
	}
	if u == OpenStream && len(call.Args) == 2 {
		c.noteFile(call.Args[1])
	}
	c.doesCommands = c.doesCommands || u == DoCommand
	return call
}

// noteFile keeps what is known of the name of a file that is opened.
func (c *compiler) noteFile(name *Expr) {
	if name != nil && name.Op == Text {
		c.FileNames = append(c.FileNames, c.Texts[name.Index])
	} else {
		c.ComputesFileNames = true
	}
}
