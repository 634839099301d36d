//go:build !unix

package store

func touched(string) int64 { return 0 }
