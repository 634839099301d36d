// Bench times the standard workloads in every way of running them, beside a plain
// container/heap event loop, and beside SimPy if python3 can import it.
//
//	go run ./bench
//	go run ./bench -features
//
// Each figure comes from a process of its own, so that none inherits another's
// heap or goroutines. docs/performance.md has the method and the results.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"github.com/tocher-sim/tocher/internal/table"
)

var (
	only   = regexp.MustCompile("")
	sample = flag.Float64("sample", 0.2, "CPU `seconds` in each of the 5 samples")
	python = flag.String("python", "python3", "the `interpreter` that has SimPy")
	each   = flag.Bool("features", false, "time each feature at several sizes, with coroutines, in cells named feature/size")
	cell   = flag.String("cell", "", "measure one `workload/way` in this process, and print JSON")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	flag.TextVar(only, "only", only, "time only the cells, named workload/way, that match this `regexp`")
	flag.Parse()
	run := printTables
	if *cell != "" {
		run = printCell
	} else if *each {
		run = printFeatures
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func printCell() error {
	name, way, _ := strings.Cut(*cell, "/")
	r, err := measure(name, way, *sample)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

// A row is one way of running or one feature, and the results that it has.
type row struct {
	title   string
	results map[string]result
}

// fill measures the cells of a row that -only lets through.
func (r *row) fill(columns []string, cellOf func(column string) string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	r.results = map[string]result{}
	for _, column := range columns {
		if cell := cellOf(column); only.MatchString(cell) {
			if r.results[column], err = ask(exec.Command(self, "-cell", cell, "-sample", fmt.Sprint(*sample))); err != nil {
				return fmt.Errorf("%s: %w", cell, err)
			}
		}
	}
	return nil
}

func nanoseconds(r result) string { return fmt.Sprintf("%.0f", r.Nanoseconds) }

func printFeatures() error {
	if err := printSized("CPU ns per turn, by entities", features, sizes); err != nil {
		return err
	}
	return printSized("CPU ns per turn, by items or places", transport, transportSizes)
}

func printSized(title string, features []feature, sizes []int) error {
	var columns []string
	for _, n := range sizes {
		columns = append(columns, strconv.Itoa(n))
	}
	rows := make([]row, len(features))
	for i, f := range features {
		rows[i].title = f.name
		if err := rows[i].fill(columns, func(size string) string { return f.name + "/" + size }); err != nil {
			return err
		}
	}
	fmt.Print(tabulate(title, rows, columns, nanoseconds))
	return nil
}

func printTables() error {
	var rows []row
	for _, way := range append(ways, baseline) {
		r := row{title: way}
		if err := r.fill(cellsOf(way), func(name string) string { return name + "/" + way }); err != nil {
			return err
		}
		rows = append(rows, r)
	}
	peer, err := simpyRow()
	if err != nil {
		return err
	}
	var timed []string
	for _, w := range workloads {
		timed = append(timed, w.name)
	}
	rows = append(rows, peer)
	fmt.Println(tabulate("CPU ns per unit", rows, timed, nanoseconds))
	fmt.Println(tabulate("bytes allocated per unit", rows[:len(ways)], timed, func(r result) string { return fmt.Sprintf("%.1f", r.Bytes) }))
	fmt.Print(tabulate("bytes per waiting entity", rows[:len(ways)], crowdNames, func(r result) string { return fmt.Sprintf("%.0f", r.Bytes) }))
	return nil
}

func ask(cmd *exec.Cmd) (r result, err error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, &r)
	}
	return r, err
}

func tabulate(title string, rows []row, columns []string, format func(result) string) string {
	var lines [][]string
	for _, r := range rows {
		line, found := []string{r.title}, false
		for _, name := range columns {
			text := "-"
			if res, ok := r.results[name]; ok {
				text, found = format(res), true
			}
			line = append(line, text)
		}
		if found {
			lines = append(lines, line)
		}
	}
	return table.Render(append([]string{title}, columns...), lines)
}
