package main

import (
	"context"
	"fmt"

	"github.com/vixvet/vixvet/analyzers"
	"github.com/vixvet/vixvet/internal/rule/explain"
)

func explainCommand() *command {
	c := &command{name: "explain", args: "[code]", summary: "show a rule's page, or list the rules"}
	c.run = func(_ context.Context, args []string) error {
		if len(args) > 1 {
			return c.misuse("explain takes one code")
		}
		text := explain.List(analyzers.Rules())
		if len(args) == 1 {
			r, err := explain.Find(analyzers.Rules(), args[0])
			if err != nil {
				return err
			}
			text = explain.Page(r)
		}
		_, err := fmt.Print(text)
		return err
	}
	return c
}
