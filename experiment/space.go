package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/tocher-sim/tocher/experiment/internal/search"
	"github.com/tocher-sim/tocher/internal/sheet"
)

// space is a study's scenarios as package search sees them: only the axes that vary, and the
// values of each in their natural order, if they have one.
type space struct {
	grid       // the sweep, and then an axis for the named scenarios, if there are any
	named      []Scenario
	axes       []int   // the axis of each dimension
	orders     [][]int // for each dimension, the indexes of its values from the least
	dimensions []search.Dimension
}

func newSpace(study *Study) (*space, error) {
	g, err := newGrid(study.Sweep)
	if err = cmp.Or(err, study.checkNamed()); err != nil {
		return nil, err
	}
	s := &space{grid: g, named: study.Named}
	if len(s.named) > 0 {
		rows := Axis{Name: "scenario"}
		for _, scenario := range s.named {
			rows.Values = append(rows.Values, scenario.Name)
		}
		s.grid = append(slices.Clip(g), rows)
	}
	for a, axis := range s.grid {
		if len(axis.Values) == 1 {
			continue
		}
		order := indexes(len(axis.Values))
		sizes, ordered := sizesOf(axis.Values)
		if ordered = ordered && a < len(g); ordered {
			slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(sizes[i], sizes[j]) })
		}
		s.axes, s.orders = append(s.axes, a), append(s.orders, order)
		s.dimensions = append(s.dimensions, search.Dimension{Size: len(order), Named: !ordered})
	}
	if len(s.axes) > mostSearched {
		return nil, fmt.Errorf("a search can vary %d parameters, and this one varies %d", mostSearched, len(s.axes))
	}
	return s, nil
}

func (s *space) scenario(point []int) Scenario {
	if last := len(s.grid) - 1; len(s.named) > 0 {
		return s.named[point[last]].over(s.grid[:last].scenario(point))
	}
	return s.grid.scenario(point)
}

// sizesOf reads values that are all numbers or durations.
func sizesOf(values []string) (sizes []float64, ok bool) {
	for _, value := range values {
		size, err := strconv.ParseFloat(value, 64)
		if err != nil {
			if size, ok = sheet.ParseDuration(value); !ok {
				return nil, false
			}
		}
		sizes = append(sizes, size)
	}
	return sizes, true
}

func (s *space) toGrid(p search.Point) []int {
	if p == nil {
		return nil
	}
	point := make([]int, len(s.grid))
	for d, a := range s.axes {
		point[a] = s.orders[d][p[d]]
	}
	return point
}

func (s *space) fromGrid(point []int) (p search.Point) {
	for d, a := range s.axes {
		// Most axes are given in order, and some are long.
		rank := point[a]
		if s.orders[d][rank] != rank {
			rank = slices.Index(s.orders[d], rank)
		}
		p = append(p, rank)
	}
	return p
}

// holds reports whether a point from a file is one of the grid's.
func (s *space) holds(point []int) bool {
	return slices.EqualFunc(s.grid, point, func(axis Axis, i int) bool { return i >= 0 && i < len(axis.Values) })
}

func (s *space) parameters() (all []Parameter) {
	for d, a := range s.axes {
		axis, order := s.grid[a], s.orders[d]
		all = append(all, Parameter{axis.Name, len(order), s.dimensions[d].Named, axis.Values[order[0]], axis.Values[order[len(order)-1]]})
	}
	return all
}
