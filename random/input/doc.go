// Package input reads a column of a table into a model: durations as numbers or as
// an empirical distribution, and timestamps or hourly rates as arrivals.
//
// [Load] and [Read] find the column in CSV text, and package workbook finds it in
// an Excel workbook. A method of the [Column] then says what its cells mean, and
// converts them to the model's unit of time. The command `tocher fit` reads through
// the same methods.
//
// Files may be as spreadsheets and people save them: with commas, semicolons,
// tabs or bars, in UTF-8 or UTF-16, with a header or none, titles above it, empty
// rows and labelled totals. Numbers and dates may be spelled in many ways, one way
// to a column. What could be read in two ways is an [Error] that names the line, the
// value and the field of [Options] that settles it. So is a bad cell: none is
// left out unless asked for, and [Column.Notes] lists what was.
package input
