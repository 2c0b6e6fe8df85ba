package facts

import (
	"github.com/vixvet/vixvet/internal/source/contenttype"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// definitions notes the definition types that the package mentions, unless their
// own packages have. One that has no record, or a generic one, cannot.
func (x *extractor) definitions() {
	x.record.Definitions = contenttype.Mentioned(x.pass.TypesInfo, x.pass.TypesSizes, func(key typekey.Key) bool {
		path, _ := key.Origin()
		return path != x.record.Path && x.imported.Record(path).Definitions.Defines(key)
	})
}
