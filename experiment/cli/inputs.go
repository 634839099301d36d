package cli

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tocher-sim/tocher/experiment"
)

// files returns every value of a parameter that could name a file or a folder. The model
// probably reads it, and saved replications must not be mixed with those of other data.
func (ps parameters) files(study experiment.Study) (paths []string) {
	sweep := slices.Clone(study.Sweep)
	for _, scenario := range study.Named {
		for _, s := range scenario.Settings {
			sweep = append(sweep, experiment.Axis{Name: s.Name, Values: []string{s.Value}})
		}
	}
	for _, axis := range sweep {
		p := ps.named(axis.Name)
		if p.isBool || p.flag.Tag.Get("input") == "no" {
			continue
		}
		for _, value := range axis.Values {
			for _, item := range p.items(value) {
				if _, err := strconv.ParseFloat(item, 64); err != nil || !holdsNumbers(p.flag.Target.Type()) {
					paths = append(paths, item)
				}
			}
		}
	}
	return paths
}

// holdsNumbers tells a count of 2024 from a file named 2024.
func holdsNumbers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice:
		// Bytes are the contents of a file, as in a kong.FileContentFlag.
		return t.Elem().Kind() != reflect.Uint8 && holdsNumbers(t.Elem())
	case reflect.Pointer, reflect.Map:
		return holdsNumbers(t.Elem())
	}
	zero := reflect.Zero(t)
	return zero.CanInt() || zero.CanUint() || zero.CanFloat()
}

// items returns the parts of a list, the values of a map, or else the value itself.
func (p *parameter) items(value string) []string {
	if p.separator() <= 0 {
		return []string{value}
	}
	items := kong.SplitEscaped(value, p.separator())
	if p.flag.Target.Kind() == reflect.Map {
		for i, item := range items {
			_, items[i], _ = strings.Cut(item, "=")
		}
	}
	return items
}
