package syntax

import (
	"strings"
)

// A wordList is words between single blanks.
type wordList string

func (l wordList) has(word string) bool {
	return word != "" && strings.Contains(string(l), " "+word+" ")
}

const (
	blocks wordList = " ADOPT ADVANCE ALTER ASSEMBLE ASSIGN BUFFER CLOSE COUNT DEPART DISPLACE ENTER EXAMINE EXECUTE" +
		" FAVAIL FUNAVAIL GATE GATHER GENERATE INDEX INTEGRATION JOIN LEAVE LINK LOGIC LOOP MARK MATCH MSAVEVALUE OPEN PLUS" +
		" PREEMPT PRIORITY QUEUE READ RELEASE REMOVE RETURN SAVAIL SAVEVALUE SCAN SEEK SEIZE SELECT SPLIT SUNAVAIL TABULATE" +
		" TERMINATE TEST TRACE TRANSFER UNLINK UNTRACE WRITE PRINT HELP "
	definitions wordList = " BVARIABLE EQU FUNCTION FVARIABLE INTEGRATE MATRIX QTABLE STORAGE TABLE VARIABLE "
	commands    wordList = " CLEAR CONDUCT CONTINUE END EXIT EXPERIMENT HALT INCLUDE INITIAL JOB PROCEDURE" +
		" REALLOCATE REPORT RESET RMULT SHOW SIMULATE START STEP STOP "
	verbs = blocks + definitions + commands

	// GPSS World does not reserve these verbs, so its programs use them as labels.
	unreserved wordList = " END JOB PRINT HELP REALLOCATE "
	// All that follows these is a comment.
	bare wordList = " BUFFER CONTINUE END EXIT HALT HELP JOB REALLOCATE REPORT RESET SIMULATE TRACE UNTRACE "
	// These take one expression, in which blanks are allowed.
	formulas wordList = " BVARIABLE CONDUCT EQU FVARIABLE SHOW VARIABLE "

	needOperator  wordList = " COUNT GATE LOGIC SELECT TEST "
	allowOperator wordList = " ALTER REMOVE SCAN UNLINK "
	relations     wordList = " E NE L LE G GE MIN MAX "

	gpssH wordList = " BCALL BCLEAR BGETLIST BLET BPUTPIC BPUTSTRING BRESET BSTORAGE CHAR DO ENDDO ENDIF ENDMACRO FILEDEF" +
		" GETLIST INTEGER LET MACRO PUTPIC PUTSTRING REAL STARTMACRO UNLIST VCHAR "

	// Attributes that need no entity, and the classes of those that do.
	plainAttributes wordList = " A1 AC1 C1 M1 PR TG1 XN1 Z1 "
	classes         wordList = " BV CA CC CH CM CT F FC FI FN FR FT FV GN GT LS MB MP MX N P Q QA QC QM QT QX QZ R RN" +
		" S SA SC SE SF SM SR ST SV TB TC TD V W X "
	// With a number, these make ordinary names in GPSS World.
	logicalClasses wordList = " FU FNU FNI FNV SNE SNF SNV LR "
	typedClasses   wordList = " K PH PF PB PL XH XF XB XL MH ML "
)

// IsDefinition reports whether the verb defines what its label names.
func IsDefinition(verb string) bool { return definitions.has(verb) }

// IsBlock reports whether the verb is a block's.
func IsBlock(verb string) bool { return blocks.has(verb) }

// NotGPSSH ends the message for a construct of GPSS/H.
const NotGPSSH = "GPSS/H programs are not supported"
