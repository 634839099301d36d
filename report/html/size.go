package html

import "slices"

// maxData leaves room for the scripts and styles in a page of 3 MB.
const maxData = 2_750_000

// maxOutput bounds the printed text that a page keeps.
const maxOutput = 200_000

func abridged(text string) string {
	if len(text) <= maxOutput {
		return text
	}
	return text[:maxOutput] + "\n… The rest is too long for a page, and only the command prints it."
}

// shed shortens the lists that a page can best do without, each of which says what it lacks.
// It reports whether there was anything left to drop.
func (d *pageData) shed() bool {
	if d.Study != nil && d.Study.shed() {
		return true
	}
	const fewest = 500
	if d.Report == nil || len(d.Report.Records) <= fewest {
		return false
	}
	kept := len(d.Report.Records) * 3 / 4
	d.Report.Records, d.Report.Omitted = d.Report.Records[:kept], d.Report.Omitted+len(d.Report.Records)-kept
	return true
}

func (d *studyData) shed() (shrank bool) {
	const fewest = 12
	for i, m := range d.Measures {
		shrank = shrank || len(m.Differences) > 1
		d.Measures[i].Differences = m.Differences[:(len(m.Differences)+1)/2]
	}
	if n := len(d.Measures); n > fewest {
		d.Measures, d.OmittedMeasures, shrank = d.Measures[:n-n/2], d.OmittedMeasures+n/2, true
	}
	if n := len(d.Details); n > 4*fewest {
		rest := slices.DeleteFunc(d.Details[n/2:], func(p Passage) bool { return p.Head != nil })
		d.Details = d.Details[:n/2+len(rest)]
		d.OmittedTables, shrank = d.OmittedTables+n-len(d.Details), shrank || len(d.Details) < n
	}
	return shrank
}
