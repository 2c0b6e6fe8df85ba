// Package gocmd runs the user's go command.
package gocmd

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
)

// A Go says how to run the go command. The zero value runs it as the user would.
type Go struct {
	Dir string   // the current directory if empty
	Env []string // added to the process's own
}

// Run returns what the go command prints. If it fails, the error is its own words.
func (g Go) Run(ctx context.Context, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = g.Dir, &stderr
	cmd.Env = append(cmd.Environ(), g.Env...)
	out, err := cmd.Output()
	if err != nil {
		// With -json, go mod download gives its reason on standard output.
		var failure struct{ Error string }
		_ = json.Unmarshal(out, &failure)
		return nil, cmp.Or(ctx.Err(), errors.New(cmp.Or(failure.Error, strings.TrimSpace(stderr.String()), "cannot run the go command: "+err.Error())))
	}
	return out, nil
}

// Query runs the go command and decodes the JSON that it prints into v.
func (g Go) Query(ctx context.Context, v any, args ...string) error {
	out, err := g.Run(ctx, args...)
	if err != nil {
		return err
	}
	return json.Unmarshal(out, v)
}

// Query is [Go.Query] in the current directory.
func Query(ctx context.Context, v any, args ...string) error { return Go{}.Query(ctx, v, args...) }
