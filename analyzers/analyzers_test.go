package analyzers_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/vixvet/vixvet/analyzers/gamesystem"
	"github.com/vixvet/vixvet/analyzers/module"
)

const asMultichecker = "VIXVET_TEST_MULTICHECKER"

func TestMain(m *testing.M) {
	if os.Getenv(asMultichecker) != "" {
		multichecker.Main(gamesystem.Analyzer, module.Analyzer)
	}
	os.Exit(m.Run())
}

func TestStrictInAMultichecker(t *testing.T) {
	dir := t.TempDir()
	writeExample(t, dir, "game", `type Zone struct{}

func (Zone) OnInitialise(app *host.App) error {
	if os.Getenv("TZ") != "" {
		service.Add(app.Services, time.Local)
	}
	_ = service.Must[*time.Location](app.Services)
	return nil
}

func main() { _, _ = host.Start(Zone{}) }
`)
	self, err := os.Executable()
	must(t, err)
	for flag, want := range map[string]bool{"-gamesystem.strict": true, "-gamesystem.strict=false": false} {
		cmd := exec.CommandContext(t.Context(), self, flag, ".")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), asMultichecker+"=1")
		out, err := cmd.CombinedOutput()
		if strings.Contains(string(out), "VXS0900") != want || (err != nil) != want {
			t.Errorf("with %s: %v\n%s", flag, err, out)
		}
	}
}
