package suppress

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "|",
		"VXS0901":                        "VXS0901|",
		"VXS0901,VXS0902 a reason":       "VXS0901 VXS0902|a reason",
		"VXS0901, VXS0902 a reason":      "VXS0901 VXS0902|a reason",
		"SA4006 , vxs09*, U1000,S1 why":  "SA4006 vxs09* U1000 S1|why",
		"VXS0901 ,VXS0902 why":           "VXS0901 VXS0902|why",
		"VXS0901, VXS0902":               "VXS0901 VXS0902|",
		"VXS0901, because, well, it is":  "VXS0901|because, well, it is",
		"VXS0901 VXS0902 covers it, too": "VXS0901|VXS0902 covers it, too",
	} {
		checks, reason := split(strings.Fields(text))
		if got := strings.Join(checks, " ") + "|" + reason; got != want {
			t.Errorf("%q splits into %q, want %q", text, got, want)
		}
	}
}
