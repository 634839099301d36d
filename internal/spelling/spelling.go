// Package spelling finds the name that a mistyped word was meant to be.
package spelling

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Nearest returns the candidate that word is most likely a slip for, or "".
func Nearest(word string, candidates []string) string {
	best, least := "", 2+min(len(word), 10)/5
	for _, c := range candidates {
		if len(word) > 2 && len(word) < 40 && len(c) < 40 {
			if d := Distance([]rune(word), []rune(c)); d < least {
				best, least = c, d
			}
		}
	}
	return best
}

// Suggest ends the message for a word that is a slip for another. A letter of
// another alphabet may look just like the right one, so it is pointed out.
func Suggest(word, meant string) string {
	text := ": did you mean " + meant + "?"
	for i, r := range []rune(word) {
		if r > unicode.MaxASCII && !strings.ContainsRune(meant, r) {
			return fmt.Sprintf("%s Letter %d is %#U", text, i+1, r)
		}
	}
	return text
}

// Distance counts the insertions, deletions, changes and swaps that turn a into b.
func Distance(a, b []rune) int {
	var older, old []int
	row := make([]int, len(b)+1)
	for i := range len(a) + 1 {
		for j := range row {
			if i == 0 || j == 0 {
				row[j] = i + j
				continue
			}
			row[j] = min(old[j], row[j-1], old[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], old[j-1])
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, old = old, slices.Clone(row)
	}
	return row[len(b)]
}

// Offer ends the message for a name that is not among the known ones. It suggests the
// nearest, whatever its case, or one that the name contains or is part of, or else lists them.
func Offer(name string, known []string) string {
	lower := make([]string, len(known))
	for i, k := range known {
		lower[i] = strings.ToLower(k)
	}
	word := strings.ToLower(name)
	i := slices.Index(lower, cmp.Or(Nearest(word, lower), word))
	if i < 0 && len(word) > 2 {
		i = slices.IndexFunc(lower, func(k string) bool { return strings.Contains(k, word) || len(k) > 2 && strings.Contains(word, k) })
	}
	const most = 30
	switch {
	case i >= 0:
		return ": did you mean " + known[i] + "?"
	case len(known) > most:
		return fmt.Sprintf(": there are %s and %d more", strings.Join(known[:most], ", "), len(known)-most)
	}
	return ": there are " + cmp.Or(strings.Join(known, ", "), "none")
}
