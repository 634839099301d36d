package html_test

import (
	"encoding/json"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/tocher-sim/tocher/report/html"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// content is the data inside a page. A null reads as 0.
type content struct {
	size  int
	Error string
	Run   struct {
		Width  float64
		Window struct {
			From, To     float64
			Opened, Full bool
		}
		Runs     int
		Skipped  int
		Stations []station
		Waiters  []struct{ Name, Station, For string }
		Floor    struct {
			Tracks []struct {
				Name        string
				Vehicle     int
				Times, X, Y []float64
			}
		}
		Flow struct {
			Lost   bool
			Arrows []struct {
				Kind, From, To, Count int
				Serves                bool
			}
		}
		Timeline struct {
			Crowded  bool
			Services struct {
				From, To                  []float64
				Stations, Lanes, Partners []int
			}
			Hops struct {
				Times           []float64
				Lanes, From, To []int
			}
			Lanes []struct {
				Name                       string
				Edges                      []float64
				States, Stations, Partners []int
			}
		}
	}
}

type station struct {
	Kind, Name string
	Series     []series
	Histogram  struct {
		Edges     []float64
		Counts    []int
		Shares    []float64
		Quantiles []struct{ Name, Text string }
		Zeros     int
	}
}

type series struct {
	Role                                          string
	Mean, Low, High, Counts, Times, Values, Rates []float64
}

func read(t *testing.T, page *html.Page) (c content) {
	t.Helper()
	var out strings.Builder
	if err := page.WriteHTML(&out); err != nil {
		t.Fatal(err)
	}
	_, data, _ := strings.Cut(out.String(), `id="data">`)
	data, _, _ = strings.Cut(data, "</script>")
	if err := json.Unmarshal([]byte(data), &c); err != nil {
		t.Fatal(err)
	}
	c.size = out.Len()
	return c
}

func (c content) station(t *testing.T, name string) station {
	t.Helper()
	for _, s := range c.Run.Stations {
		if s.Name == name {
			return s
		}
	}
	t.Fatalf("the page has no %s", name)
	return station{}
}

func (c content) series(t *testing.T, name, role string) series {
	t.Helper()
	for _, s := range c.station(t, name).Series {
		if s.Role == role {
			return s
		}
	}
	t.Fatalf("%s has no series %q", name, role)
	return series{}
}
