package experiment_test

import (
	"slices"
	"testing"

	"github.com/tocher-sim/tocher/experiment"
)

func TestBetweenHasRoundValues(t *testing.T) {
	for _, c := range []struct {
		low, high   float64
		count       int
		first, last []string
	}{
		{0.5, 2.5, 2001, []string{"0.5", "0.501"}, []string{"2.499", "2.5"}},
		{-1, 0.00005, 1002, []string{"-1", "-0.999"}, []string{"-0.001", "0", "0.00005"}},
		{0.12345, 0.9, 7767, []string{"0.12345", "0.1235"}, []string{"0.8999", "0.9"}},
		{0.001, 1000, 5401, []string{"0.001", "0.00101"}, []string{"999", "1000"}},
		{1e18, 1e18 + 256, 3, nil, nil},
		{1, 1, 0, nil, nil},
	} {
		got := experiment.Between("x", c.low, c.high).Values
		if len(got) != c.count || !slices.Equal(got[:len(c.first)], c.first) || !slices.Equal(got[len(got)-len(c.last):], c.last) {
			t.Errorf("from %v to %v: %d values, %v ... %v", c.low, c.high, len(got), got[:min(3, len(got))], got[max(0, len(got)-3):])
		}
	}
}
