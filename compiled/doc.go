// Package compiled is for generated code only.
package compiled
