package output

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes the workflow commands by which GitHub Actions annotates the lines of a change.
func GitHub(w io.Writer, r *Report) error {
	var b bytes.Buffer
	for f, src := range r.withSource() {
		fmt.Fprintf(&b, "::error file=%s,line=%d,endLine=%d", escapeProperty.Replace(filepath.ToSlash(r.path(f))), f.Start.Line, f.End.Line)
		if f.Start.Line == f.End.Line { // GitHub takes columns for one line only
			fmt.Fprintf(&b, ",col=%d,endColumn=%d", src.column(f.Start), src.column(f.End))
		}
		fmt.Fprintf(&b, ",title=%s::%s\n", f.Code, escapeMessage.Replace(f.Message))
	}
	_, err := b.WriteTo(w)
	return err
}
