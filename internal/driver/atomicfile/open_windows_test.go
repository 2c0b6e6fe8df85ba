package atomicfile

import (
	"os"
	"testing"
	"time"
)

// Windows refuses to replace or remove a file while another program has it open.
func TestOpenFileIsTriedAgain(t *testing.T) {
	folder(t)
	for i, name := range []string{"changed", "removed"} {
		f, err := os.Open(name)
		must(t, err)
		time.AfterFunc(time.Duration(i+1)*100*time.Millisecond, func() { _ = f.Close() })
	}
	must(t, here.Apply(t.Context(), changes()))
	holds(t, map[string]string{"changed": "new", "created": "new", "same": "same"})
}
