package contentcheck

import (
	"encoding"
	"log/slog"
	"net/netip"
	"regexp"
	"time"

	"github.com/vixvet/vixvet/internal/source/typekey"
)

// standardText has the UnmarshalText of the standard library's types that content
// is likely to hold. A game's own methods cannot be run from source, but these can.
var standardText = map[typekey.Key]func([]byte) error{
	typekey.Named("time", "time", "Time"):           unmarshal[time.Time],
	typekey.Named("regexp", "regexp", "Regexp"):     unmarshal[regexp.Regexp],
	typekey.Named("log/slog", "slog", "Level"):      unmarshal[slog.Level],
	typekey.Named("net/netip", "netip", "Addr"):     unmarshal[netip.Addr],
	typekey.Named("net/netip", "netip", "AddrPort"): unmarshal[netip.AddrPort],
}

func unmarshal[T any, P interface {
	*T
	encoding.TextUnmarshaler
}](text []byte) error {
	return P(new(T)).UnmarshalText(text)
}
