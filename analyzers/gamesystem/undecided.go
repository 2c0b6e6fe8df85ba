package gamesystem

import (
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/wiring/program"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

var undecided = &rule.Rule{
	Code:   rule.DoubtCode,
	Title:  "Some wiring could not be checked",
	Strict: true,
	Finds: "Only under `-strict`: whatever vixvet cannot tell about a program's frames from its source, such as a service that is registered only on some paths, " +
		"a system that comes from code which vixvet does not follow, or a call that the runtime may refuse. The finding is on the line where vixvet lost track, " +
		"and says what is in doubt and what would settle it.",
	Why:    "A program that has no finding under `-strict` boots: in no frame is a system missing, doubled or unorderable, and no call of the runtime panics or refuses.",
	Limits: "It may well be that nothing is wrong. If you know that, suppress the finding and say why. An error that the game's own code returns, such as a file that does not open, is not checked.",
	Bad:    sound + "\tif os.Getenv(\"MUTE\") == \"\" {\n\t\tservice.Add(app.Services, &Audio{})\n\t}\n" + colliderEnd,
	Good:   sound + "\tservice.Add(app.Services, &Audio{Mute: os.Getenv(\"MUTE\") != \"\"})\n" + colliderEnd,
	Run:    checkUndecided,
}

const sound = `type Audio struct{ Mute bool }

//vixen:gamesystem
type Sound struct{ audio *Audio }

func NewSound(a *Audio) *Sound { return &Sound{audio: a} }

func (*Sound) Update(frame.Tick) error { return nil }

type Game struct{}

func (Game) OnInitialise(app *host.App) error {
`

func checkUndecided(pass *rule.Pass) {
	m := pass.Program()
	if m == nil {
		return
	}
	summary := &rule.Program{Frames: len(m.Frames), Main: m.Own().Main, LinksDeclared: m.LinksDeclared(), Idle: idleOf(pass), Content: m.Content()}
	summary.Confirms = []string{pass.Pkg.Path()}
	if m.Trace.Draws() {
		summary.Confirms = append(summary.Confirms, draws)
	}
	open := map[*program.Problem]bool{} // the doubts that nobody has suppressed
	told := map[trace.Doubt]bool{}      // one cause is one finding, whatever depends on it
	for _, p := range m.Problems {
		if p.Doubt == nil {
			continue
		}
		r := describeDoubt(pass, m, p)
		open[p] = !pass.Suppressed(rule.DoubtCode, r)
		summary.Doubtful = summary.Doubtful || open[p]
		if cause := (trace.Doubt{Place: p.Where(), Reason: p.Doubt.Reason}); open[p] && !told[cause] {
			told[cause] = true
			pass.Report(r)
		}
	}
	loose := m.Loose()
	for _, f := range m.Frames {
		if m.Verdict(f, loose) == program.Undecided && slices.ContainsFunc(slices.Concat(f.Problems, loose), func(p *program.Problem) bool { return open[p] }) {
			summary.Undecided++
		}
		summary.Boots = summary.Boots || len(f.Instances[0].Batches) > 0
	}
	pass.SetProgram(summary)
}

func describeDoubt(pass *rule.Pass, m *program.Model, p *program.Problem) rule.Report {
	at, remedy := p.Where(), p.Doubt.Remedy
	if remedy == "" {
		remedy = "make it hold on every path, or write it out where vixvet can follow it"
	}
	message := fmt.Sprintf("%s: %s; %s", p.Question, p.Doubt.Reason, remedy)
	r := rule.Report{At: pass.RangeOf(at), Message: message, About: append(slices.Clip(p.About), at)}
	pass.IfProgram(&r)
	if r.At == nil {
		r.At = pass.Anchor(m)
		if at.Line != 0 { // a helper that does not wire has no lines
			r.Message = fmt.Sprintf("%s: %s (%s); %s", p.Question, p.Doubt.Reason, at, remedy)
		}
		if at.Module != "" {
			r.Detail.At, r.Detail.Message = at, message
		}
	}
	return r
}
