// Package uplot holds the chart library that pages carry inside them: uPlot 1.6.32, as it
// comes from npm. A page that embeds the script must show the licence too.
package uplot

import "embed"

// Files are uPlot.iife.min.js, uPlot.min.css and LICENSE.
//
//go:embed uPlot.iife.min.js uPlot.min.css LICENSE
var Files embed.FS
