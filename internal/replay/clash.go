package replay

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// A user's logger adds its own fields to every line: those of its context in front of the
// trace's, and those of its hooks, such as a timestamp, behind. Where one has the name of
// one of the trace's, in any case, a JSON decoder would take it for that.

var (
	openingNames = []string{"v", "run", "t", "action", "detail"} // in the order that they are written
	otherNames   = []string{"entity", "resource", "units", "duration", "lines"}
)

// clashes are the names of such fields in one run.
type clashes struct{ inFront, behind []string }

// field is a name and a value, and text is both as they stand in the line.
type field struct {
	name        string
	value, text []byte
}

// clashesIn learns them from a run's opening line, whose own fields are always the same.
func clashesIn(opening []byte) (c clashes) {
	fields := fieldsOf(opening)
	for start := range len(fields) - len(openingNames) + 1 {
		end := start + len(openingNames)
		if slices.EqualFunc(fields[start:end], openingNames, func(f field, name string) bool { return f.name == name }) {
			return clashes{clashing(fields[:start]), clashing(fields[end:])}
		}
	}
	return c
}

func clashing(fields []field) (names []string) {
	for _, f := range fields {
		named := func(name string) bool { return strings.EqualFold(name, f.name) }
		// A data frame writes every column on every line, and leaves these empty.
		empty := slices.Contains([]string{"null", `""`, "0", "0.0"}, string(f.value))
		if slices.ContainsFunc(openingNames, named) || slices.ContainsFunc(otherNames, named) && !empty {
			names = append(names, f.name)
		}
	}
	return names
}

// without returns the line without the fields that clash.
func (c clashes) without(line []byte) []byte {
	if len(c.inFront)+len(c.behind) == 0 {
		return line
	}
	fields := fieldsOf(line)
	if fields == nil {
		return line // whoever decodes it will say what is wrong
	}
	fields = dropFirst(fields, c.inFront)
	slices.Reverse(fields)
	var kept [][]byte
	for _, f := range slices.Backward(dropFirst(fields, c.behind)) {
		kept = append(kept, f.text)
	}
	return slices.Concat([]byte("{"), bytes.Join(kept, []byte(",")), []byte("}"))
}

// dropFirst removes the first field of each name.
func dropFirst(fields []field, names []string) []field {
	left := map[string]int{}
	for _, name := range names {
		left[name]++
	}
	return slices.DeleteFunc(fields, func(f field) bool {
		left[f.name]--
		return left[f.name] >= 0
	})
}

// fieldsOf returns nil unless the line is one JSON object.
func fieldsOf(line []byte) (fields []field) {
	if line[0] != '{' || !json.Valid(line) {
		return nil
	}
	// Valid text gives no errors.
	d := json.NewDecoder(bytes.NewReader(line))
	for _, _ = d.Token(); d.More(); {
		start := d.InputOffset()
		name, _ := d.Token()
		var value json.RawMessage
		_ = d.Decode(&value)
		fields = append(fields, field{name.(string), value, bytes.TrimLeft(line[start:d.InputOffset()], ", \t\r")})
	}
	return fields
}
