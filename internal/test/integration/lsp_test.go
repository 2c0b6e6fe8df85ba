package integration

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os/exec"
	"strconv"
	"testing"
	"time"
)

// An editor is as much of an LSP client as the tests need.
type editor struct {
	t   *testing.T
	in  io.Writer
	out *textproto.Reader
	id  int
}

type object = map[string]any

type message struct {
	ID             any
	Method         string
	Params, Result json.RawMessage
	Error          *struct{ Message string }
}

// startEditor starts gopls in dir. A gopls that goes silent is killed, which fails the test.
func startEditor(t *testing.T, dir string) *editor {
	gopls := program(t, "gopls")
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	cmd := exec.CommandContext(ctx, gopls, "serve")
	cmd.Dir, cmd.Stderr = dir, t.Output()
	e := &editor{t: t}
	in, err := cmd.StdinPipe()
	e.check(err)
	out, err := cmd.StdoutPipe()
	e.check(err)
	e.check(cmd.Start())
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // reports the kill
	})
	e.in, e.out = in, textproto.NewReader(bufio.NewReader(out))
	return e
}

func (e *editor) check(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) send(m object) {
	m["jsonrpc"] = "2.0"
	data, err := json.Marshal(m)
	e.check(err)
	_, err = fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(data), data)
	e.check(err)
}

// receive returns the next notification or response. It answers requests with nothing.
func (e *editor) receive() message {
	for {
		header, err := e.out.ReadMIMEHeader()
		e.check(err)
		size, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		e.check(err)
		data := make([]byte, size)
		_, err = io.ReadFull(e.out.R, data)
		e.check(err)
		var m message
		e.check(json.Unmarshal(data, &m))
		if m.ID == nil || m.Method == "" {
			return m
		}
		e.send(object{"id": m.ID, "result": nil})
	}
}

func (e *editor) notify(method string, params object) {
	e.send(object{"method": method, "params": params})
}

func (e *editor) call(method string, params object, result any) {
	e.t.Helper()
	e.id++
	e.send(object{"id": e.id, "method": method, "params": params})
	for {
		if m := e.receive(); m.Error != nil {
			e.t.Fatalf("%s: %s", method, m.Error.Message)
		} else if m.ID == float64(e.id) {
			e.check(json.Unmarshal(m.Result, result))
			return
		}
	}
}
