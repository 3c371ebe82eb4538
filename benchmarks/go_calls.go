// Label a Go module's calls into libraries with go/types, for benchmarks/libraries.py.
//
//	cd MODULE && go list -deps -json ./... | go run /path/to/go_calls.go > labels.jsonl
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
)

type listed struct {
	ImportPath, Dir   string
	GoFiles           []string
	ImportMap         map[string]string
	Standard, DepOnly bool
}

type importer struct {
	checked map[string]*types.Package
	renamed map[string]string
}

func (i importer) Import(path string) (*types.Package, error) {
	if other, ok := i.renamed[path]; ok {
		path = other
	}
	return i.checked[path], nil
}

// calledName is the last name in what a call calls, or nil.
func calledName(callee ast.Expr) *ast.Ident {
	switch node := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.IndexExpr:
		return calledName(node.X)
	case *ast.IndexListExpr:
		return calledName(node.X)
	}
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	root, positions := must(os.Getwd()), token.NewFileSet()
	checked := map[string]*types.Package{"unsafe": types.Unsafe}
	groups := map[*types.Package]string{}
	output := json.NewEncoder(os.Stdout)
	// Each package is listed after those that it imports.
	for input := json.NewDecoder(os.Stdin); input.More(); {
		var each listed
		must(0, input.Decode(&each))
		if each.ImportPath == "unsafe" {
			continue
		}
		var files []*ast.File
		for _, name := range each.GoFiles {
			path := filepath.Join(each.Dir, name)
			files = append(files, must(parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)))
		}
		config := types.Config{
			Importer:         importer{checked, each.ImportMap},
			IgnoreFuncBodies: each.DepOnly,
			Error:            func(err error) { log.Print(err) },
		}
		info := types.Info{Uses: map[*ast.Ident]types.Object{}}
		checked[each.ImportPath], _ = config.Check(each.ImportPath, positions, files, &info)
		if each.DepOnly {
			group := map[bool]string{true: "standard library", false: "third party"}[each.Standard]
			groups[checked[each.ImportPath]] = group
			continue
		}
		for _, file := range files {
			for node := range ast.Preorder(file) {
				call, ok := node.(*ast.CallExpr)
				if !ok {
					continue
				}
				name := calledName(call.Fun)
				if target := info.Uses[name]; target != nil && groups[target.Pkg()] != "" {
					from, to := positions.PositionFor(name.Pos(), false), positions.PositionFor(target.Pos(), false)
					must(0, output.Encode(map[string]any{
						"path": filepath.ToSlash(must(filepath.Rel(root, from.Filename))),
						"line": from.Line, "column": from.Column, "name": name.Name,
						"group": groups[target.Pkg()], "wanted": [][]any{{to.Filename, to.Line}},
					}))
				}
			}
		}
	}
}
