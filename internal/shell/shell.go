// Package shell writes command lines that a POSIX shell reads back unchanged.
package shell

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Join quotes the words that need it, and puts spaces between them. The line has only
// printable characters, so it can be shown and pasted as it is. It must get no further
// quoting, which would undo this one.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

func quote(word string) string {
	// To zsh, a word that begins with = is the path of a command.
	if word != "" && word[0] != '=' && !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	if word == "" {
		return "''"
	}
	var out strings.Builder
	body := strings.TrimRight(word, "\n")
	for rest := body; rest != ""; {
		n := strings.IndexFunc(rest, isUnprintable)
		if n < 0 {
			n = len(rest)
		}
		if n > 0 {
			out.WriteString("'" + strings.ReplaceAll(rest[:n], "'", `'\''`) + "'")
		} else {
			n = spell(&out, rest)
		}
		rest = rest[n:]
	}
	// No command substitution can end in a line break, but IFS does: it is space, tab, line break.
	out.WriteString(strings.Repeat(`"${IFS#??}"`, len(word)-len(body)))
	return out.String()
}

// spell has printf make the unprintable start of text, since not every sh knows $'\t'.
// It returns how many bytes that took in. The shell would drop a line break at the end
// of printf's output, so the character after one goes with it.
func spell(out *strings.Builder, text string) (n int) {
	for n < len(text) {
		r, size := utf8.DecodeRuneInString(text[n:])
		if !isUnprintable(r) && text[n-1] != '\n' {
			break
		}
		n += size
	}
	out.WriteString(`"$(printf '`)
	for _, b := range []byte(text[:n]) {
		fmt.Fprintf(out, `\%03o`, b)
	}
	out.WriteString(`')"`)
	return n
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }

func isSpecial(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_=+.,/:@", r)
}
