// Package compile checks parsed statements and turns them into a model, in which
// every name, attribute and keyword is resolved. A model is never changed, so any
// number of runs can share it.
package compile

import (
	"github.com/tocher-sim/tocher/gpss/internal/syntax"
)

// Model is one job of a program.
type Model struct {
	syntax.Options
	Names      []Name
	Texts      []string
	Blocks     []*Block // block n is at n-1
	Commands   []*Command
	Procedures []*Procedure

	Temporaries []TemporaryMatrix

	NamesChange bool // a name can be given a value while there are transactions

	FileNames         []string // those that are opened as they are written
	ComputesFileNames bool     // others are opened too

	symbols       map[string]*symbol
	procedures    map[string]int
	arrivalInputs map[subject]bool // what the operands of GENERATE read
	doesCommands  bool             // it calls DoCommand
}

// Name is a name that the program uses.
type Name struct {
	Text  string
	Block int // its value, if it is a label
}

// Op is what an expression does.
type Op uint8

// The operations. Those from Add on have the operands A and B.
const (
	Constant     Op = iota // Value
	Text                   // text Index
	Named                  // name Index, which takes a number if it has no value
	Valued                 // name Index, which must have a value
	Local                  // slot Index of the running procedure
	LocalElement           // of the temporary matrix Index, at Args
	Unspecified            // the mark of a missing value
	Candidate              // the entity number that COUNT or SELECT has reached
	Attribute              // Class of entity A; Args index a matrix
	Library                // Procedure Index of the library, with Args
	UtilityCall            // of the Utility Index, with Args
	Invoke                 // the model's procedure Index, with Args
	Truncate               // A without its fraction
	Typed                  // number A among the entities of GPSS V type Index

	Add
	Subtract
	Multiply
	Divide
	Quotient
	Remainder
	Power
	And
	Or
	Equal
	Unequal
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Least    // MIN, which only blocks use
	Greatest // MAX
)

// Expr is a compiled expression.
type Expr struct {
	Op    Op
	Class Class
	Index int
	Value float64
	Whole int // Value without its fraction, if that is plainly fit to be a count, and else 0
	A, B  *Expr
	Args  []*Expr
}

// Block is a compiled block. An omitted operand, or a keyword, is nil.
type Block struct {
	syntax.Pos
	Number                 int
	Label                  string
	Verb                   Verb
	A, B, C, D, E, F, G, H *Expr
	Words                  [8]Keyword // the operands that are keywords
	Sign                   int        // of ASSIGN and its kin: 1 adds, -1 subtracts
	Relation               Op         // of the blocks that compare
	Test                   *Expr      // what TEST, GATE, COUNT and SELECT evaluate
	Own                    *Expr      // the side of TEST's or UNLINK's comparison that is fixed for a transaction while it waits
	Continuous             bool       // Test reads an integrated variable
	Drifts                 bool       // LINK's order may change while a member waits
	Picks                  bool       // Test is the same for all transactions that choose the same entity
}

// Command is a compiled command or definition.
type Command struct {
	syntax.Pos
	Verb     string
	Entity   *Expr  // what it defines
	Name     string // the same, as --set spells it
	Operands []*Expr
	Words    [8]Keyword
	Function *Function
	Block    *Block // a block that is redefined, or that acts at once
}

// Function is the points of a FUNCTION.
type Function struct {
	Type     byte
	Argument *Expr
	X        []float64
	NamedX   []*Expr // in place of X, unless all of them are numbers
	Y        []*Expr
	Cells    []Cell // to draw from, if the argument is random
}

// Procedure is a PLUS procedure. Its first slots are its parameters.
type Procedure struct {
	Name              string
	Experiment        bool
	Parameters, Slots int
	Code              []Instruction
}

// MaxCells limits the elements of all matrices together.
const MaxCells = 50_000_000

// TemporaryMatrix lies in the slots of its procedure, from First on.
type TemporaryMatrix struct {
	Name  string
	First int
	Sizes []int
}

// Action is what an Instruction does.
type Action uint8

// The actions.
const (
	Store      Action = iota // Value in Target, or nowhere
	JumpUnless               // to To, if Value is 0
	Leave                    // with Value
)

// Instruction is one step of a procedure.
type Instruction struct {
	Action        Action
	Target, Value *Expr
	To            int
	Line          int
}
