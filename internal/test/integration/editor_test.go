package integration

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/vixvet/vixvet/internal/test/gametest"
)

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type diagnostic struct {
	Range           span   `json:"range"`
	Code            string `json:"code"`
	Source          string `json:"source"`
	Message         string `json:"message"`
	CodeDescription struct {
		Href string `json:"href"`
	} `json:"codeDescription"`
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// TestEditor types into a buffer that is never saved.
func TestEditor(t *testing.T) {
	const (
		saved  = "package shop\n\nimport \"github.com/vixvet/vixvet/runtime/frame\"\n\nvar _ frame.Tick\n"
		system = "\n//vixen:gamesystem\ntype Sell struct{}\n\nfunc (*Sell) Update(frame.Tick) error { return nil }\n"
	)
	dir := newGame(t, "-- shop.go --\n"+saved)
	uri := fileURI(filepath.Join(dir, "shop.go"))

	e := startEditor(t, dir)
	e.call("initialize", object{
		"rootUri":               fileURI(dir),
		"initializationOptions": object{"diagnosticsDelay": "10ms"},
		"capabilities": object{"textDocument": object{"codeAction": object{
			"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}},
		}}},
	}, new(any))
	e.notify("initialized", object{})
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "go", "version": 1, "text": saved}})

	// edit replaces the buffer, and waits for diagnostics of it that have the given code.
	version := 1
	edit := func(text, code string) (diagnostic, []diagnostic) {
		version++
		e.notify("textDocument/didChange", object{
			"textDocument":   object{"uri": uri, "version": version},
			"contentChanges": []object{{"text": text}},
		})
		for {
			m := e.receive()
			if m.Method != "textDocument/publishDiagnostics" {
				continue
			}
			var got struct {
				Version     int
				Diagnostics []diagnostic
			}
			e.check(json.Unmarshal(m.Params, &got))
			t.Logf("waiting for %s in version %d: %+v", code, version, got)
			if i := slices.IndexFunc(got.Diagnostics, func(d diagnostic) bool { return d.Code == code }); i >= 0 && got.Version == version {
				return got.Diagnostics[i], got.Diagnostics
			}
		}
	}

	d, _ := edit(saved+system, "VXS0405")
	if d.Range != (span{position{7, 5}, position{7, 9}}) || d.CodeDescription.Href != fileURI(filepath.Join(gametest.Checkout(), "docs", "rules.md"))+"#vxs0405" {
		t.Errorf("the finding is %+v", d)
	}

	moved, all := edit(saved+"\n"+system+"\nfunc price(n int) int {\n\tif n > \n\treturn shelf.\n", "VXS0405")
	if moved.Range.Start.Line != 8 || !slices.ContainsFunc(all, func(d diagnostic) bool { return d.Source == "syntax" }) {
		t.Errorf("beside a half-typed function, the diagnostics are %+v", all)
	}

	text := saved + system
	d, _ = edit(text, "VXS0405")
	var actions []struct {
		Edit struct {
			DocumentChanges []struct {
				Edits []struct {
					Range   span
					NewText string
				}
			}
		}
	}
	e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": uri},
		"range":        d.Range,
		"context":      object{"diagnostics": []diagnostic{d}, "only": []string{"quickfix"}},
	}, &actions)
	if len(actions) != 1 || len(actions[0].Edit.DocumentChanges) != 1 {
		t.Fatalf("the quick fixes are %+v", actions)
	}
	offset := func(p position) int {
		return len(strings.Join(strings.SplitAfter(text, "\n")[:p.Line], "")) + p.Character
	}
	var edits []udiff.Edit
	for _, c := range actions[0].Edit.DocumentChanges[0].Edits {
		edits = append(edits, udiff.Edit{Start: offset(c.Range.Start), End: offset(c.Range.End), New: c.NewText})
	}
	fixed, err := udiff.Apply(text, edits)
	e.check(err)

	// All that the type then lacks is its generated code.
	if _, all := edit(fixed, "VXS0905"); len(all) != 1 {
		t.Errorf("after the fix, the diagnostics are %+v in\n%s", all, fixed)
	}
}
