package lsp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/test/editortest"
	"github.com/vixvet/vixvet/internal/test/gametest"
)

const (
	registration = "\tservice.AddValue(app.Services, &shop.Till{})\n"
	lacking      = "VXS0906 shop/shop.go:10 Sell"
	sword        = "assets/Items/Sword.vxitem"
)

func TestFindingsAppearAndClearUnsaved(t *testing.T) {
	d := newGame(t).start()
	d.expect()

	d.replace("main.go", registration, "")
	d.replace(sword, "power", "powr")
	d.expect("VXS0962 "+sword+":4 powr", lacking)
	f := d.editor.Shown()[d.path(sword)][0]
	page := editortest.URI(filepath.Join(gametest.Checkout(), "docs", "rules.md"))
	if f.Severity != 1 || f.Source != "vixvet" || f.CodeDescription.Href != page+"#vxs0962" || f.Message != `items.Item has no key "powr"; did you mean "power"?` {
		t.Errorf("the finding is %+v", f)
	}

	d.replace(sword, "powr", "power")
	d.expect(lacking)
	d.close("main.go")
	d.expect()
}

func TestSeverities(t *testing.T) {
	d := newGame(t).start()
	d.replace(sword, "power: 7", "school: frist")
	d.settle()
	if shown := d.editor.Shown()[d.path(sword)]; len(shown) != 1 || shown[0].Code != "VXS0965" || shown[0].Severity != 2 {
		t.Errorf("for a hazard: %+v", shown)
	}
	d.replace("main.go", `fs.Sub(files, "assets")`, `fs.Sub(files, log.Prefix())`)
	d.settle()
	if shown := d.editor.Shown()[d.path("main.go")]; len(shown) != 1 || shown[0].Code != rule.DoubtCode || shown[0].Severity != 3 {
		t.Errorf("for a doubt: %+v", shown)
	}
}

// TestHazardsFollowAnEditOfABody has an edit that shows importers nothing but another access.
func TestHazardsFollowAnEditOfABody(t *testing.T) {
	const system = "\n//vixen:gamesystem\ntype %s struct{}\n\nfunc New%[1]s() *%[1]s { return &%[1]s{} }\n\nfunc (*%[1]s) Update(frame.Tick) error {\n\t%s\n\treturn nil\n}\n"
	for _, disabled := range [][]string{nil, {"VXS092*"}} {
		d := newGame(t)
		d.write("tax/tax.go", "package tax\n\nvar Rate int\n\nfunc Raise(n int) {\n\tfor i := range n {\n\t\tprintln(Rate + i)\n\t}\n}\n")
		d.write("shop/tax.go", "package shop\n\nimport \"game/tax\"\nimport \"github.com/vixvet/vixvet/runtime/frame\"\n"+
			fmt.Sprintf(system, "Levy", "tax.Raise(2)")+fmt.Sprintf(system, "Pay", "println(tax.Rate)"))
		d.generate(".")
		d.disabled = disabled
		d.start().expect()
		d.replace("tax/tax.go", "println(Rate + i)", "Rate = i")
		d.settle()
		shown := d.editor.Shown()[d.path("shop/tax.go")]
		if found := len(shown) == 1 && shown[0].Code == "VXS0922" && shown[0].Severity == 2; found != (disabled == nil) {
			t.Errorf("with %q disabled: %+v", disabled, d.editor.Shown())
		}
		if got := d.hover("shop/tax.go", d.pointAt("shop/tax.go", "type ‸Levy")); !strings.Contains(got, "writes tax.Rate") {
			t.Errorf("the hover is\n%s", got)
		}
		d.replace("tax/tax.go", "Rate = i", "println(i)")
		d.expect()
	}
}

func TestAHazardStaysThroughTheQuickStage(t *testing.T) {
	d := newGame(t).start()
	d.replace(sword, "power: 7", "school: frist")
	d.expect("VXS0965 " + sword + ":4 frist")
	heard, _ := d.editor.Heard()
	d.replace(sword, "name", "\nname")
	d.expect("VXS0965 " + sword + ":5 frist")
	if now, _ := d.editor.Heard(); now != heard+1 {
		t.Errorf("it took %d notifications to move", now-heard)
	}
}

func TestAGoEditReachesClosedContent(t *testing.T) {
	d := newGame(t).start()
	d.replace("items/items.go", "max=100", "max=5")
	d.expect("VXS0962 " + sword + ":4 7")
}

func TestNewFilesCountBeforeTheyAreSaved(t *testing.T) {
	d := newGame(t).start()
	d.replace("assets/Chests/New.vxdef", "Items/Sword", "items/axe")
	d.expect("VXS0964 assets/Chests/New.vxdef:3 items/axe")
	d.set("assets/Items/Axe.vxitem", "!Item\nname: axe\n")
	d.expect()

	// While it is empty, a Go file stops its package.
	d.replace("main.go", registration, "")
	d.set("shop/new.go", "")
	d.expect(lacking)
	d.set("shop/new.go", "package shop\n\nimport \"container/ring\"\n\n// vixen:system\nfunc Spin(*ring.Ring) {}\n")
	d.expect("VXS0904 shop/new.go:5 // vixen:system", lacking)
}

func TestHalfTypedGoKeepsFindings(t *testing.T) {
	d := newGame(t).start()
	d.replace("main.go", registration, "")
	d.replace(sword, "power", "powr")
	misspelt := "VXS0962 " + sword + ":4 powr"
	d.expect(misspelt, lacking)

	// Each keystroke is checked, and most leave the package broken.
	const typed = "func price(n int) int {\n\treturn n * len(\"é😀\")\n}\n\n"
	before, after, _ := strings.Cut(d.text("shop/shop.go"), "// Sell sells.")
	for i := range typed {
		d.set("shop/shop.go", before+typed[:i]+"// Sell sells."+after)
		line := 10 + strings.Count(typed[:i], "\n")
		d.expect(misspelt, strings.Replace(lacking, "10", fmt.Sprint(line), 1))
	}

	// Other files are checked meanwhile, those that import the broken one too.
	d.set("shop/shop.go", before+"func price(\n// Sell sells."+after)
	d.replace(sword, "powr", "power")
	d.expect("VXS0906 shop/shop.go:11 Sell")
	d.replace("main.go", "\tapp.Compose", registration+"\tapp.Compose")
	d.expect()
}

func TestARenamingInProgressKeepsFindings(t *testing.T) {
	d := newGame(t).start()
	d.replace(sword, "power", "powr")
	d.replace("base/base.go", "Thing", "Object")
	d.expect("VXS0962 " + sword + ":4 powr")
	d.replace("items/items.go", "base.Thing", "base.Object\n\tPowr int")
	d.expect()
}

func TestAnUnusedImportHidesNothing(t *testing.T) {
	d := newGame(t).start()
	d.set("lone/lone.go", "package lone\n\nimport \"log\"\n\n// vixen:system\nfunc Idle() { n := 1 }\n")
	d.expect("VXS0904 lone/lone.go:5 // vixen:system")
}

func TestPositions(t *testing.T) {
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	d := newGame(t)
	d.write(sword, windows("!Item {name: é😀, powr: 1}\n"))
	d.write("assets/Items/Tonic.vxitem", windows("!Item\nname: tonic\nlooks: {icon: \"😀\", powr: 1}\n"))
	d.write("lone/lone.go", windows("package lone /* é😀 */ // vixen:system\n\n/* é😀 */ // vixen:system\nfunc Idle() {}\n"))
	want := []string{
		"VXS0962 " + sword + ":1 powr",
		"VXS0964 assets/Items/Tonic.vxitem:3 \"😀\"", "VXS0962 assets/Items/Tonic.vxitem:3 powr",
		"VXS0904 lone/lone.go:1 // vixen:system", "VXS0904 lone/lone.go:3 // vixen:system",
	}
	d.start().expect(want...)
	for _, mark := range []string{"", "\uFEFF"} {
		for _, name := range []string{sword, "lone/lone.go"} {
			d.set(name, mark+d.text(name))
		}
		d.expect(want...)
	}
}

type action struct {
	Title string
	Edit  struct{ Changes map[string][]edit }

	Command struct {
		Command   string            `json:"command"`
		Arguments []json.RawMessage `json:"arguments"`
	}
}

func (d *desk) actions(name, part string) (all []action) {
	d.ask("codeAction", name, d.pointAt(name, part), &all)
	return all
}

func TestRespellingContent(t *testing.T) {
	d := newGame(t).start()
	for _, slip := range [][3]string{
		{"assets/Items/Sword.vxitem", "power", "powr"},
		{"assets/Items/Sword.vxitem", "!Item", "!Itme"},
		{"assets/Items/Tonic.vxitem", "Health", "'Helth'"},
		{"assets/Chests/Old.vxdef", "items/tonic", "items/tonik"},
	} {
		name, right := slip[0], "\uFEFF"+strings.ReplaceAll(strings.TrimPrefix(d.text(slip[0]), "\uFEFF"), "\r\n", "\n")
		right = strings.ReplaceAll(right, "\n", "\r\n")
		d.set(name, strings.Replace(right, slip[1], slip[2], 1))
		actions := d.actions(name, "‸"+slip[2])
		i := slices.IndexFunc(actions, func(a action) bool { return a.Title == "Write "+slip[1] })
		if i < 0 {
			t.Fatalf("for %s the fixes are %+v", slip[2], actions)
		}
		for _, edits := range actions[i].Edit.Changes {
			d.apply(name, edits...)
		}
		if got := d.text(name); got != right {
			t.Errorf("the fix of %s gives %q", slip[2], got)
		}
	}
}

func TestQuickFixAndGenerate(t *testing.T) {
	d := newGame(t).start()
	d.set("shop/shop.go", strings.ReplaceAll(d.text("shop/shop.go")+"\n/* é😀 */\n\n//vixen:gamesytem\ntype Audit struct{}\n\nfunc NewAudit() *Audit { return nil }\n\nfunc (*Audit) Update(frame.Tick) error { return nil }\n", "\n", "\r\n"))
	d.expect("VXS0904 shop/shop.go:38 //vixen:gamesytem")
	if actions := d.actions("shop/shop.go", "type ‸Till"); len(actions) > 0 {
		t.Errorf("away from the finding: %+v", actions)
	}

	d.replace("shop/shop.go", "type Till", "typ Till")
	if actions := d.actions("shop/shop.go", "‸gamesytem"); len(actions) > 0 {
		t.Errorf("in a text that was not analyzed: %+v", actions)
	}
	d.replace("shop/shop.go", "typ Till", "type Till")

	actions := d.actions("shop/shop.go", "‸gamesytem")
	if len(actions) != 1 {
		t.Fatalf("the fixes are %+v", actions)
	}
	for file, edits := range actions[0].Edit.Changes {
		d.apply(d.short(editortest.Name(file)), edits...)
	}
	d.expect("VXS0905 shop/shop.go:39 Audit")

	if actions = d.actions("shop/shop.go", "type ‸Audit"); len(actions) != 1 || actions[0].Title != "Run vixvet gen" {
		t.Fatalf("the fixes are %+v", actions)
	}
	d.must(d.editor.Call("workspace/executeCommand", actions[0].Command, nil))
	d.expect()
	if !strings.Contains(d.text("shop/systems.vixvet.go"), "NewAudit") {
		t.Error("the generated file lacks the new system")
	}
}

func TestChangesOnDiskAreNoticed(t *testing.T) {
	t.Parallel()
	d := newGame(t).start()
	d.expect()
	d.write("main.go", d.replaced("main.go", registration, ""))
	d.await("VXS0906")
	d.write("assets/Deep/Down/Axe.vxitem", "!Itme\n")
	d.write("fresh/fresh.go", "package fresh\n\n// vixen:system\nfunc Idle() {}\n")
	d.await("VXS0904", "VXS0906", "VXS0961")
	d.must(os.RemoveAll(d.path("fresh")))
	d.write("assets/Deep/Down/Axe.vxitem", "!Item\nname: axe\n")
	d.await("VXS0906")

	mod := d.text("go.mod")
	d.write("go.mod", mod+"\nrequire (\n")
	d.await()
	if _, messages := d.editor.Heard(); len(messages) != 1 || !strings.Contains(messages[0], "go.mod") {
		t.Errorf("the messages are %q", messages)
	}
	d.write("go.mod", mod)
	d.await("VXS0906")
}

func TestSeveralModules(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for _, module := range []string{"one", "far/two"} {
		d.writeGame(module, module)
		d.write(module+"/"+sword, d.replaced(module+"/"+sword, "power", "powr"))
	}
	one, two := "VXS0962 one/"+sword+":4 powr", "VXS0962 far/two/"+sword+":4 powr"
	d.start().expect(one)
	d.set("far/two/main.go", d.text("far/two/main.go"))
	d.expect(two, one)
	d.close("far/two/main.go")
	d.expect(one)

	d.write("go.work", "go 1.26.0\n\nuse ./one\nuse ./far/two\n")
	d.await("VXS0962", "VXS0962")
	d.expect(two, one)
}

func TestOtherModulesAreLeftAlone(t *testing.T) {
	d := newDesk(t)
	d.write("go.mod", "module other\n")
	d.write("a.go", "package a\n\n// vixen:system\nfunc Idle() {}\n")
	t.Setenv("PATH", "") // to run the go command would fail, and be shown
	d.start().replace("a.go", "Idle", "Rest")
	d.set("a.vxdef", "!Nothing")
	d.expect()
	if count, messages := d.editor.Heard(); count != 0 {
		t.Errorf("%d notifications: %q", count, messages)
	}
}

func TestNoFileIsWritten(t *testing.T) {
	d := newGame(t)
	temp, cache := t.TempDir(), filepath.Join(d.dir, "cache")
	t.Setenv("VIXVET_CACHE", cache)
	t.Setenv("TMPDIR", temp)
	files := func() map[string]string {
		all := map[string]string{}
		d.must(filepath.WalkDir(filepath.Dir(temp), func(name string, _ fs.DirEntry, err error) error {
			data, _ := os.ReadFile(name) // none in a folder
			all[name] = string(data)
			return err
		}))
		return all
	}
	before := files()
	d.start().replace("main.go", registration, "")
	d.replace("lone/lone.go", "func", "import _ \"os\"\n\nfunc")
	d.replace(sword, "power", "powr")
	d.expect("VXS0962 "+sword+":4 powr", lacking)
	if after := files(); !maps.Equal(before, after) {
		t.Errorf("there were %d files, and are %d", len(before), len(after))
	}
}

func TestAPanicIsLoggedAndSurvived(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	d := newGame(t).start()
	d.expect()
	for _, r := range rule.All() {
		if run := r.RunModule; run != nil {
			r.RunModule = func(*rule.Module) { panic("in a rule for the module") }
			d.replace(sword, "power", "powr")
			d.settle()
			r.RunModule = run
			break
		}
	}
	first := rule.All()[0]
	run := first.Run
	first.Run = func(*rule.Pass) { panic("in a rule for a package") }
	d.replace("lone/lone.go", "2", "3")
	d.settle()
	first.Run = run

	d.replace("main.go", registration, "")
	d.expect("VXS0962 "+sword+":4 powr", lacking)
	for _, want := range []string{"in a rule for the module", "in a rule for a package", "findings_test.go"} {
		if !strings.Contains(logged.String(), want) {
			t.Errorf("the log lacks %q:\n%s", want, &logged)
		}
	}
}

func TestBadMessagesAreSurvived(t *testing.T) {
	d := newGame(t).start()
	file := object{"uri": editortest.URI(d.path("main.go"))}
	d.must(d.editor.Notify("textDocument/didChange", object{"textDocument": 7}))
	d.must(d.editor.Notify("textDocument/didChange", object{"textDocument": file, "contentChanges": []object{}}))
	d.must(d.editor.Notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:new.go", "text": "x"}}))
	d.must(d.editor.Notify("no/such", object{}))
	for _, method := range []string{"no/such", "workspace/executeCommand"} {
		if d.editor.Call(method, object{"command": generate}, nil) == nil {
			t.Errorf("%s gives no error", method)
		}
	}
	d.replace("main.go", registration, "")
	for _, method := range []string{"hover", "completion", "definition", "references", "codeAction"} {
		d.ask(method, "main.go", editortest.Position{Line: 9999, Character: 9999}, nil)
	}
	d.expect(lacking)
}

func TestANewerEditCancelsTheCheck(t *testing.T) {
	d := newGame(t).start()
	d.set("lone/lone.go", d.text("lone/lone.go"))
	d.expect()

	var checks atomic.Int32
	entered, release := make(chan struct{}), make(chan struct{})
	first := rule.All()[0]
	run := first.Run
	defer func() { first.Run = run }()
	first.Run = func(pass *rule.Pass) {
		if checks.Add(1) == 1 {
			close(entered)
			<-release
		}
		run(pass)
	}
	d.replace("lone/lone.go", "func Half", "// vixen:system\nfunc Half")
	<-entered
	for i := range 10 {
		d.set("lone/lone.go", fmt.Sprintf("package lone\n\nconst N = %d\n", i))
	}
	_ = d.editor.Call("no/such", object{}, nil) // its refusal shows that the edits have arrived
	close(release)
	d.expect()
	if heard, _ := d.editor.Heard(); heard != 0 || checks.Load() != 2 {
		t.Errorf("%d checks sent %d notifications, want 2 and none", checks.Load(), heard)
	}
}

func TestMemoryIsFlat(t *testing.T) {
	d := newGame(t).start()
	shop, items, content := d.text("shop/shop.go"), d.text("items/items.go"), d.text(sword)
	serial := 0
	heapAfter := func(rounds int) uint64 {
		for range rounds {
			serial++
			d.set("shop/shop.go", fmt.Sprintf("%s\ntype T%d struct{ *Till }\n", shop, serial))
			d.set("items/items.go", strings.Replace(items, "TwoHand", fmt.Sprint("Hand", serial), 1))
			d.set(sword, fmt.Sprintf("%skey%d: 1\n", content, serial))
			d.settle()
		}
		// The least of several, as the server may be looking at the disk just then.
		least := uint64(math.MaxUint64)
		for range 5 {
			var m runtime.MemStats
			d.settle()
			runtime.GC()
			runtime.GC() // which empties the pools
			runtime.ReadMemStats(&m)
			least = min(least, m.HeapAlloc)
		}
		return least
	}
	// To keep one package's types from each round would take more.
	const rounds, allowance = 150, 1 << 10
	// A leak shows in every batch of rounds. Memory that is taken once, or is in use just then, shows in one.
	heaps := []uint64{heapAfter(30)}
	for i := range 3 {
		if heaps = append(heaps, heapAfter(rounds)); heaps[i+1] <= heaps[i]+rounds*allowance {
			return
		}
	}
	t.Errorf("the heap has grown with each batch: %d bytes", heaps)
}
