package gotool

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// An Overlay gives, by absolute path, the files that the go command reads in place of others.
type Overlay map[string]string

type overlayFile struct{ Replace Overlay }

// ReadOverlay returns the overlay that the command has been given, if any.
func (c Command) ReadOverlay() (Overlay, error) {
	overlay := Overlay{}
	if c.Overlay == "" {
		return overlay, nil
	}
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return nil, err
	}
	absolute := func(path string) string {
		if path == "" || filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, path)
	}
	var file overlayFile
	data, err := os.ReadFile(absolute(c.Overlay))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	for path, replacement := range file.Replace {
		overlay[absolute(path)] = absolute(replacement)
	}
	return overlay, err
}

// Read returns a file as the go command sees it.
func (o Overlay) Read(path string) ([]byte, error) {
	if replacement, ok := o[path]; ok {
		path = replacement
	}
	return os.ReadFile(path)
}

// With writes the texts into dir, and returns the name of an overlay file that puts
// them in place of the files that they are keyed by, on top of o.
func (o Overlay) With(texts map[string]string, dir string) (string, error) {
	file := overlayFile{maps.Clone(o)}
	for i, path := range slices.Sorted(maps.Keys(texts)) {
		file.Replace[path] = filepath.Join(dir, fmt.Sprint(i, "-", filepath.Base(path)))
		if err := os.WriteFile(file.Replace[path], []byte(texts[path]), 0o600); err != nil {
			return "", err
		}
	}
	data, _ := json.Marshal(file) // strings always encode
	name := filepath.Join(dir, "overlay.json")
	return name, os.WriteFile(name, data, 0o600)
}
