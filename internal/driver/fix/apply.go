package fix

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/driver/atomicfile"
	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/driver/interrupt"
)

// An Outcome is what [Apply] did.
type Outcome struct {
	Applied, Files int
	Remaining      []finding.Finding
	Skipped        []error // why files with fixes were left alone
}

const (
	maxRounds = 100 // ends a run whose fixes keep making work for each other
	maxSaves  = 3   // ends one that keeps finding a file changed
)

// Apply fixes findings, and goes on with those that check then returns until
// none has a fix. A file that is saved meanwhile is checked again before it is fixed.
//
// If the check fails, as it does for code that does not compile, or ctx ends,
// every file is put back as it was, unless it has been saved since.
func Apply(ctx context.Context, area atomicfile.Area, findings []finding.Finding, check func() ([]finding.Finding, error)) (_ Outcome, err error) {
	defer interrupt.Hold()()
	var written journal
	defer func() {
		if err != nil {
			err = errors.Join(err, area.Undo(written))
		}
	}()

	var outcome Outcome
	saves := 0
	for range maxRounds {
		round, err := interrupt.Await(ctx, func() (Round, error) { return Plan(area, findings) })
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return Outcome{}, err
		}
		outcome.Skipped = round.Skipped
		if i := slices.IndexFunc(round.Skipped, isSave); i >= 0 {
			// The other files' fixes may rest on what that one held.
			err = round.Skipped[i]
		} else if len(round.Files) == 0 {
			break
		} else {
			err = written.apply(ctx, area, round.Files)
		}
		if err == nil {
			outcome.Applied += round.Applied
		} else if saves++; !isSave(err) || saves == maxSaves {
			return Outcome{}, err
		}
		findings, err = interrupt.Await(ctx, check)
		if err != nil && ctx.Err() == nil && slices.ContainsFunc(written, atomicfile.Change.Overwritten) {
			findings, err = interrupt.Await(ctx, check) // it may have read some of the file from before the save
		}
		if err != nil && len(written) > 0 {
			return Outcome{}, fmt.Errorf("no fix was kept, since the fixed code could not be checked:\n%w", err)
		} else if err != nil {
			return Outcome{}, err
		}
	}
	outcome.Files, outcome.Remaining = len(written), findings
	return outcome, nil
}

func isSave(err error) bool { return errors.Is(err, atomicfile.ErrChanged) }

// A journal has a change for each file that was fixed: from what the user last
// saved to what was last written.
type journal []atomicfile.Change

func (j *journal) apply(ctx context.Context, area atomicfile.Area, files []File) error {
	var changes []atomicfile.Change
	for _, f := range files {
		changes = append(changes, atomicfile.Change{Path: f.target, Old: f.Old, Data: f.New})
	}
	if err := area.Apply(ctx, changes); err != nil {
		return err
	}
	for _, c := range changes {
		switch i := slices.IndexFunc(*j, func(earlier atomicfile.Change) bool { return earlier.Path == c.Path }); {
		case i < 0:
			*j = append(*j, c)
		case bytes.Equal((*j)[i].Data, c.Old):
			(*j)[i].Data = c.Data
		default: // it was saved between the two rounds
			(*j)[i] = c
		}
	}
	return nil
}
