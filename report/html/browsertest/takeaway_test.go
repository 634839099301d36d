package browsertest

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/resource"
)

// saved clicks a tool, and returns the file that the page hands to the browser.
func (p tab) saved(label string) (name string, content []byte) {
	p.Helper()
	file := eval[struct {
		Name    string
		Content []byte
	}](p, fmt.Sprintf(`new Promise(done => {
		let blob;
		URL.createObjectURL = given => (blob = given, "");
		HTMLAnchorElement.prototype.click = function () {
			const reader = new FileReader();
			reader.onload = () => done({Name: this.download, Content: reader.result.split(",")[1]});
			reader.readAsDataURL(blob);
		};
		document.querySelector("button[aria-label^='%s']").click();
	})`, label))
	return file.Name, file.Content
}

func isGreen(c color.Color) bool {
	r, g, b, _ := c.RGBA()
	return g > r+60<<8 && g > b+15<<8
}

// reach returns how far to the right a picture has green, as a share of its width.
func reach(t *testing.T, file []byte) (share float64, bounds image.Rectangle) {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	bounds = picture.Bounds()
	for x := bounds.Dx() - 1; x >= 0; x-- {
		for y := range bounds.Dy() {
			if isGreen(picture.At(x, y)) {
				return float64(x) / float64(bounds.Dx()), bounds
			}
		}
	}
	return 0, bounds
}

func TestTablesAndChartsCanBeTakenAway(t *testing.T) {
	const name = `=1+1, "desk"`
	p := show(t, record(t, 3, func(sim *proc.Sim) {
		desk := resource.NewFacility(sim, name)
		sim.Level("heat", 1)
		sim.Spawn("guest", func(p *proc.Process) { desk.Use(p, 1) })
	}, proc.Model("shop")))
	file, text := p.saved("Save the figures of each facility")
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff")))).ReadAll()
	if err != nil || file != "shop-the-figures-of-each-facility.csv" || rows[0][1] != "utilization" || rows[1][0] != "'"+name || rows[1][1] != "0.3333333333333333" {
		t.Errorf("%s has %q, error %v", file, rows, err)
	}
	copied := eval[string](p, `new Promise(done => {
		navigator.clipboard.writeText = async text => done(text);
		document.querySelector("[aria-label='Copy the figures of each facility']").click();
	})`)
	if !strings.HasPrefix(copied, "facility\tutilization\t") {
		t.Errorf("the clipboard has %q", copied)
	}
	// The chart has never been in view.
	_, picture := p.saved("Save heat, heat over time as an image")
	if share, bounds := reach(t, picture); share < 0.9 || bounds.Dx() < 2000 {
		t.Errorf("the line reaches %v of the way across an image of %v", share, bounds)
	}
}

// poppler runs one of its tools, whose output it returns.
func poppler(t *testing.T, tool string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "true" {
		t.Skip("Poppler is not installed")
	}
	out, err := exec.Command(tool, args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestAPDFHasTheLastPointAndTheLastRow(t *testing.T) {
	path, _ := write(t, record(t, 1000, func(sim *proc.Sim) {
		for i := range 30 {
			desk := resource.NewFacility(sim, fmt.Sprint("desk ", i))
			sim.Spawn("guest", func(p *proc.Process) { desk.Use(p, 7) })
		}
		level := sim.Level("late", 0)
		sim.At(990, func() { level.Add(1) })
	}))
	p := open(t, path, view{"wide-dark", 1600, 900, "dark"})
	p.scrollTo("#statistics .plot")
	pdf, err := chromedp.Call(p.ctx, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: 8.27, PaperHeight: 11.69})
	file := filepath.Join(t.TempDir(), "page.pdf")
	if err == nil {
		err = os.WriteFile(file, pdf.Data, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	sheets := strings.Split(string(poppler(t, "pdftotext", "-layout", file, "-")), "\f")
	before, figures, _ := strings.Cut(strings.Join(sheets, ""), "All figures")
	if !strings.Contains(before, "desk 29 FACILITY") {
		t.Error("the last resource has no card")
	}
	cells := eval[int](p, `[...document.querySelectorAll("[data-kind=facility] tbody tr:last-child td")].length`)
	for line := range strings.Lines(figures) {
		if _, row, found := strings.Cut(line, "desk 29 "); found {
			cells -= len(strings.Fields(row))
		}
	}
	if cells != 0 {
		t.Errorf("the last row lacks %d cells:\n%s", cells, figures)
	}

	for i, sheet := range sheets {
		if strings.Contains(sheet, "late LEVEL") {
			number := fmt.Sprint(i + 1)
			picture := poppler(t, "pdftoppm", "-png", "-r", "96", "-f", number, "-l", number, "-singlefile", file)
			// The chart is the left one of two. Its step is in the last hundredth of the run.
			if !hasGreenRise(t, picture) {
				t.Error("the level's last step is not on the paper")
			}
			return
		}
	}
	t.Error("the level's chart is on no page")
}

// hasGreenRise reports whether the left half of a page has an upright green line near its right side.
func hasGreenRise(t *testing.T, file []byte) bool {
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	width := picture.Bounds().Dx()
	for x := width * 4 / 10; x < width/2; x++ {
		green := 0
		for y := range picture.Bounds().Dy() {
			if isGreen(picture.At(x, y)) {
				green++
			}
		}
		if green > 100 {
			return true
		}
	}
	return false
}
