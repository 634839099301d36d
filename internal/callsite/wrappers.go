package callsite

import (
	"reflect"
	"runtime"
	"strings"
)

// Wrappers remembers which functions are wrappers from package compiled, by their code.
type Wrappers struct {
	known  map[uintptr]bool
	recent [31]struct {
		code    uintptr
		wrapped bool
	}
}

// Has reports whether f is such a function.
func (w *Wrappers) Has(f any) bool {
	v := reflect.ValueOf(f)
	if v.Kind() != reflect.Func {
		return false
	}
	code := v.Pointer()
	recent := &w.recent[code%uintptr(len(w.recent))]
	if recent.code == code {
		return recent.wrapped
	}
	wrapped, known := w.known[code]
	if !known {
		if w.known == nil {
			w.known = map[uintptr]bool{}
		}
		wrapped = strings.HasPrefix(runtime.FuncForPC(code).Name(), Module+"compiled.")
		w.known[code] = wrapped
	}
	recent.code, recent.wrapped = code, wrapped
	return wrapped
}
