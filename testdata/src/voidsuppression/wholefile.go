//lint:file-ignore VXS0406,VXS0904 a sketch

package voidsuppression

//vixen:gamesystem
type Sketch interface{}

//vixen:gamesystem
var sketch Sketch
