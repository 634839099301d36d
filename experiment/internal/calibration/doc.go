// Package calibration tests that what a study says is true as often as it says.
//
// It has only tests. Each trial is a small study whose truth is known from theory or by
// construction, and a claim that judges one result. To add one, put a row in a table.
// By default each trial gets a few seeds. This prints the rates over 200:
//
//	go test ./experiment/internal/calibration -v -seeds 200 -timeout 1h
package calibration
