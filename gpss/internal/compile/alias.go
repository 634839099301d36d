package compile

// Resolution is the number of equal steps in a random fraction.
const Resolution = 1e6

// Cell is one column of an alias table (Walker, 1977). A draw picks a column, and
// then its own point if a number below Resolution is under Limit, or else Alias.
type Cell struct {
	Limit float64
	Alias int
}

// aliasTable lays out the probabilities of a random function as GPSS World does. A
// continuous function's cell i is the segment that starts at point i. The last
// cell takes any shortfall from 1.
func aliasTable(f *Function) []Cell {
	n, upper := len(f.X), f.X
	if f.Type == 'C' {
		upper = f.X[1:]
	}
	shares, below := make([]float64, n), 0.0
	for i := range shares {
		x := 1.0
		if i < n-1 {
			x = min(upper[i], 1)
		}
		shares[i], below = float64((x-below)*float64(n)), x
	}
	var poor, rich []int
	cells := make([]Cell, n)
	for i, share := range shares {
		if cells[i] = (Cell{Resolution, i}); share < 1 {
			poor = append(poor, i)
		} else if share > 1 {
			rich = append(rich, i)
		}
	}
	for len(poor) > 0 && len(rich) > 0 {
		taker, giver := poor[0], rich[0]
		cells[taker] = Cell{shares[taker] * Resolution, giver}
		if shares[giver] -= 1 - shares[taker]; shares[giver] < 1 {
			poor[0], rich = giver, rich[1:]
		} else {
			poor = poor[1:]
		}
	}
	return cells
}
