package records

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/internal/exhibit"
)

// addTable has the rows of a model's table written, with the time unless they have their own.
func (r *Run) addTable(t *exhibit.Table) {
	names, fields := columnsOf(t.Row)
	timed := !slices.Contains(names, "time")
	if timed {
		names = slices.Insert(names, 0, "time")
	}
	s := r.addSheet(t.Name+".csv", names...)
	t.Take = func() {
		row := r.begin(s)
		if timed {
			row = Number(row, r.sim.Now())
		}
		for _, field := range fields {
			row = appendValue(row, field)
		}
		r.end(s, row)
	}
}

// columnsOf returns the exported fields of a row, with those of embedded structs in their place.
func columnsOf(row reflect.Value) (names []string, fields []reflect.Value) {
	for field, value := range row.Fields() {
		switch tag := field.Tag.Get("csv"); {
		case tag == "-":
		case field.Anonymous && value.Kind() == reflect.Struct && field.Type != reflect.TypeFor[time.Time]():
			moreNames, moreFields := columnsOf(value)
			names, fields = append(names, moreNames...), append(fields, moreFields...)
		case field.IsExported():
			names, fields = append(names, cmp.Or(tag, snakeCase(field.Name))), append(fields, value)
		}
	}
	return names, fields
}

var wordBreaks = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})`)

// snakeCase makes patient_id of PatientID, and icu_stay of ICUStay.
func snakeCase(name string) string {
	return strings.ToLower(wordBreaks.ReplaceAllString(name, "${1}${3}_${2}${4}"))
}

func appendValue(row []byte, v reflect.Value) []byte {
	refers := v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface
	if refers && v.IsNil() {
		return append(row, ',')
	}
	if v.Type().NumMethod() > 0 {
		switch x := v.Interface().(type) {
		case time.Time:
			return Text(row, x.Format(time.RFC3339Nano))
		case fmt.Stringer, error:
			return Text(row, fmt.Sprint(x))
		}
	}
	switch {
	case refers:
		return appendValue(row, v.Elem())
	case v.CanInt():
		return append(strconv.AppendInt(row, v.Int(), 10), ',')
	case v.CanUint():
		return append(strconv.AppendUint(row, v.Uint(), 10), ',')
	case v.CanFloat():
		return Number(row, v.Float())
	case v.Kind() == reflect.Bool:
		return Bool(row, v.Bool())
	case v.Kind() == reflect.String:
		return Text(row, v.String())
	}
	return Text(row, fmt.Sprint(v))
}
