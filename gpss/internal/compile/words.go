package compile

import (
	"slices"
	"strings"
)

// Verb is a type of block.
type Verb uint8

// The verbs.
const (
	Adopt Verb = iota
	Advance
	Alter
	Assemble
	Assign
	Buffer
	Count
	Depart
	Displace
	Enter
	Examine
	Execute
	Favail
	Funavail
	Gate
	Gather
	Generate
	Index
	Join
	LeaveStorage
	Link
	Logic
	Loop
	Mark
	Match
	Msavevalue
	Plus
	Preempt
	Print
	Priority
	Queue
	Release
	Remove
	Return
	Savail
	Savevalue
	Scan
	Seize
	Select
	Split
	Sunavail
	Tabulate
	Terminate
	Test
	Trace
	Transfer
	Unlink
	Untrace
	Open
	Close
	Read
	Write
	Seek
	Integration
	Help
)

// A form gives a statement's operands, between commas. Each is a letter, in
// capitals if it is required, and then any keywords that it may be instead:
//
//	q a quantity   v any value   b a block   e an entity or a parameter
//	s a storage    t a table     f a function   x a matrix
//	m an attribute of a member, or the number of its parameter   k a keyword only
var forms = [...]struct{ verb, operands string }{
	Adopt:        {"ADOPT", "V"},
	Advance:      {"ADVANCE", "q,q"},
	Alter:        {"ALTER", "E,q ALL,M,V,m,v,b"},
	Assemble:     {"ASSEMBLE", "Q"},
	Assign:       {"ASSIGN", "E,V,f PH PF PB PL,k PH PF PB PL"},
	Buffer:       {"BUFFER", ""},
	Count:        {"COUNT", "E,E,E,v,c"},
	Depart:       {"DEPART", "E,q"},
	Displace:     {"DISPLACE", "Q,B,e,b"},
	Enter:        {"ENTER", "S,q"},
	Examine:      {"EXAMINE", "E,v,B"},
	Execute:      {"EXECUTE", "B"},
	Favail:       {"FAVAIL", "E"},
	Funavail:     {"FUNAVAIL", "E,k RE CO,b,e,k RE CO,b,k RE CO,b"},
	Gate:         {"GATE", "E,b"},
	Gather:       {"GATHER", "Q"},
	Generate:     {"GENERATE", "q,q,q,q,q"},
	Index:        {"INDEX", "E,Q"},
	Join:         {"JOIN", "E,v"},
	LeaveStorage: {"LEAVE", "S,q"},
	Link:         {"LINK", "E,M FIFO LIFO,b"},
	Logic:        {"LOGIC", "E"},
	Loop:         {"LOOP", "E,b"},
	Mark:         {"MARK", "e"},
	Match:        {"MATCH", "B"},
	Msavevalue:   {"MSAVEVALUE", "X,Q,Q,V,k H MX MH MB ML"},
	Plus:         {"PLUS", "V,e"},
	Preempt:      {"PREEMPT", "E,k PR,b,e,k RE"},
	Print:        {"PRINT", "e,e,k F S Q T X CHA LG N W B MOV FUT,v"},
	Priority:     {"PRIORITY", "Q,k BU BUFFER"},
	Queue:        {"QUEUE", "E,q"},
	Release:      {"RELEASE", "E"},
	Remove:       {"REMOVE", "E,q ALL,v,m,v,b"},
	Return:       {"RETURN", "E"},
	Savail:       {"SAVAIL", "S"},
	Savevalue:    {"SAVEVALUE", "E,V,k H XH XF XB XL"},
	Scan:         {"SCAN", "E,m,v,m,e,b"},
	Seize:        {"SEIZE", "E"},
	Select:       {"SELECT", "E,E,E,v,c,b"},
	Split:        {"SPLIT", "Q,b,e"},
	Sunavail:     {"SUNAVAIL", "S"},
	Tabulate:     {"TABULATE", "T,q"},
	Terminate:    {"TERMINATE", "q"},
	Test:         {"TEST", "V,V,b"},
	Trace:        {"TRACE", ""},
	Transfer:     {"TRANSFER", "q BOTH ALL PICK FN P SBR SIM,b,b,q"},
	Unlink:       {"UNLINK", "E,B,q ALL,m BACK,v,b"},
	Untrace:      {"UNTRACE", ""},
	Open:         {"OPEN", "V,e,b"},
	Close:        {"CLOSE", "e,e,b"},
	Read:         {"READ", "E,e,b"},
	Write:        {"WRITE", "V,e,b,k ON OFF"},
	Seek:         {"SEEK", "Q,e"},
	Integration:  {"INTEGRATION", "E,k ON OFF"},
	Help:         {"HELP", ""},
}

func (v Verb) String() string { return forms[v].verb }

// Keyword is an operand that selects a mode, spelt as in the program.
type Keyword string

// Class is a class of system numerical attribute.
type Class uint8

// The classes, by the kind of entity that they describe.
const (
	P Class = iota
	MP
	PR
	M1
	XN1
	A1
	MB

	AC1
	C1
	TG1
	Z1
	RN
	N
	W
	X
	MX
	LS
	V
	BV
	FN
	GN
	GT

	F
	FI
	FV
	FC
	FR
	FT

	S
	R
	SA
	SC
	SE
	SF
	SM
	SR
	ST
	SV

	Q
	QA
	QM
	QC
	QZ
	QT
	QX

	TB
	TC
	TD

	CH
	CA
	CM
	CC
	CT
)

const classNames = "P MP PR M1 XN1 A1 MB AC1 C1 TG1 Z1 RN N W X MX LS V BV FN GN GT F FI FV FC FR FT " +
	"S R SA SC SE SF SM SR ST SV Q QA QM QC QZ QT QX TB TC TD CH CA CM CC CT"

var classes = strings.Fields(classNames)

func classOf(name string) (Class, bool) {
	i := slices.Index(classes, name)
	return Class(i), i >= 0
}

// states gives the class behind each logical attribute. A leading ! negates it.
var states = map[string]string{
	"U": "F", "FU": "F", "NU": "!F", "FNU": "!F", "I": "FI", "FI": "FI", "NI": "!FI", "FNI": "!FI", "FV": "FV", "FNV": "!FV",
	"SE": "SE", "SNE": "!SE", "SF": "SF", "SNF": "!SF", "SV": "SV", "SNV": "!SV", "LS": "LS", "LR": "!LS", "M": "MB", "NM": "!MB",
}

// Types are the GPSS V types of parameters, savevalues and matrices. Each has its
// own numbers, which Typed keeps apart, and type 0 is the usual one.
const Types = " HFBL"

// typed gives the class and the type behind each spelling.
var typed = map[string]struct {
	class string
	index int
}{
	"PH": {"P", 0}, "PF": {"P", 2}, "PB": {"P", 3}, "PL": {"P", 4},
	"XF": {"X", 0}, "XH": {"X", 1}, "H": {"X", 1}, "XB": {"X", 3}, "XL": {"X", 4},
	"MH": {"MX", 1}, "MB": {"MX", 3}, "ML": {"MX", 4},
}

var operators = map[string]Op{
	"+": Add, "-": Subtract, "#": Multiply, "/": Divide, `\`: Quotient, "@": Remainder, "^": Power, "&": And, "|": Or,
	"=": Equal, "!=": Unequal, "<": Less, "<=": LessOrEqual, ">": Greater, ">=": GreaterOrEqual,
}

var relations = map[string]Op{
	"E": Equal, "NE": Unequal, "L": Less, "LE": LessOrEqual, "G": Greater, "GE": GreaterOrEqual, "MIN": Least, "MAX": Greatest,
}
