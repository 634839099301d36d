package docs

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These tests hold the code to what architecture.md says of it.

const module = "github.com/tocher-sim/tocher/"

func goTool(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir = ".."
	out, err := command.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go %v: %v", args, err)
	}
	return string(out)
}

func parse(t *testing.T, file string) *ast.File {
	t.Helper()
	tree, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestGateProcessorAndTeamUseOnlyWhatAUserCan(t *testing.T) {
	for _, name := range []string{"gate.go", "processor.go", "team.go", "staffing.go"} {
		for _, imported := range parse(t, "../resource/"+name).Imports {
			if strings.Contains(imported.Path.Value, "internal") {
				t.Errorf("%s imports %s", name, imported.Path.Value)
			}
		}
	}
}

func TestTheKernelKnowsNoResource(t *testing.T) {
	files, _ := filepath.Glob("../internal/kernel/*.go")
	if len(files) == 0 {
		t.Fatal("the kernel has no files")
	}
	resource := regexp.MustCompile(`^Pool|Facility|Storage|Stock|Team|Skill`)
	for _, file := range files {
		ast.Inspect(parse(t, file), func(n ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok && resource.MatchString(id.Name) {
				t.Errorf("%s names %s", file, id.Name)
			}
			return true
		})
	}
	above := regexp.MustCompile(`(?m)^` + module + `(internal/(pool|diagnose|exhibit|trigger|serve|booking|census|source|descent|hint|dates)|proc|wait|resource|chain|gpss|report)$`)
	if found := above.FindAllString(goTool(t, "list", "-deps", "./internal/kernel"), -1); found != nil {
		t.Errorf("the kernel depends on %v", found)
	}
}

func TestPublicDocumentationShowsNothingInternal(t *testing.T) {
	for line := range strings.Lines(goTool(t, "list", "-f", `{{if ne .Name "main"}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "./...")) {
		packages := strings.Fields(line)
		var hidden []string
		for _, p := range packages {
			if strings.Contains(p, "/internal/") {
				hidden = append(hidden, path.Base(p))
			}
		}
		if hidden == nil || strings.Contains(packages[0], "/internal/") {
			continue
		}
		mention := regexp.MustCompile(`.*\b(` + strings.Join(hidden, "|") + `)\.[A-Z].*`)
		if found := mention.FindAllString(goTool(t, "doc", "-all", packages[0]), -1); found != nil {
			t.Errorf("the documentation of %s has %q", packages[0], found)
		}
	}
}

func TestACoreModelLinksNoCommandLinePageOrParser(t *testing.T) {
	linked := strings.Fields(goTool(t, "list", "-deps", "./proc", "./wait", "./resource", "./chain", "./random", "./stats", "./report"))
	heavy := regexp.MustCompile(`kong|html|uplot|net/http|x/text/encoding|excelize|x/tools|^go/|^flag$|^testing$|goleak|` +
		`tocher/(gpss|experiment|cmd|random/(input|fit)|internal/(command|replay|sheet|scenariofile))`)
	if found := slices.DeleteFunc(linked, func(p string) bool { return !heavy.MatchString(p) }); len(found) > 0 {
		t.Errorf("it links %v", found)
	}
}
