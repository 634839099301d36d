package docs

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// An edit that takes one of these over the compiler's budget breaks nothing, and costs a few per cent.
var inlined = map[string]string{
	"internal/kernel/ask.go":      "Sit Park clears newRequest",
	"internal/kernel/work.go":     "Park rested Plain ComesFirst SortIn BucketOf Drop number stampWake",
	"internal/kernel/dispatch.go": "NextFilled Open Lone Take wake stampWake takeCall countStart Hand",
	"internal/kernel/line.go":     "Push Unlink Set Watched count end readyFirst",
	"proc/select.go":              "Sit Park",
	"bench/processes.go":          "Draw Advance Now Use",
	"bench/stepped.go":            "Then Work Seizing Release",
}

func TestTheHotPathsAreInlined(t *testing.T) {
	build := exec.Command("go", "build", "-gcflags=-m", "./internal/kernel", "./proc", "./bench")
	build.Dir = ".."
	report, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, report)
	}
	found := map[string]bool{}
	for _, m := range regexp.MustCompile(`(?m)^(\S+):\d+:\d+: inlining call to (?:.*\.)?(\w+)$`).FindAllStringSubmatch(string(report), -1) {
		found[strings.ReplaceAll(m[1], `\`, "/")+" "+m[2]] = true
	}
	for file, names := range inlined {
		for name := range strings.FieldsSeq(names) {
			if !found[file+" "+name] {
				t.Errorf("%s is not inlined in %s", name, file)
			}
		}
	}
}
