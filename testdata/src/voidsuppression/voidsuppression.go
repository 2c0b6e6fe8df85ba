// Package voidsuppression holds suppressions that have no effect, and ones that have.
package voidsuppression

// want +2 `VXS0910: this suppression of VXS0406 has no reason`

//lint:ignore VXS0406
//vixen:gamesystem
type NoReason interface{} // want `VXS0406`

// want +2 `VXS0910: this suppression of VXS04\* has no reason`

//lint:file-ignore SA4006,VXS04*

//lint:ignore VXS406 a zero short // want `VXS0910: this suppression names VXS406, but there is no such rule; write VXS0406`
//vixen:gamesystem
type Short interface{} // want `VXS0406`

//lint:ignore VXS0406,VXS9999 one of two // want `VXS0910: this suppression names VXS9999, .* lists the codes`
//vixen:gamesystem
type OneOfTwo interface{}

//lint:ignore vixvet the linter's name is no code // want `VXS0910: this suppression names vixvet`
var named int

//lint:ignore VXS0406 a placeholder
//vixen:gamesystem
type Above interface{}

//vixen:gamesystem
//lint:ignore SA4006,VXS04* a placeholder
type Pattern interface{}

//lint:ignore SA4006, VXS0406 a space after the comma
//vixen:gamesystem
type Spaced interface{}

// want +2 `VXS0910: this suppression of VXS0404 and VXS0406 has no reason`

//lint:ignore VXS0404, VXS0406
var secondCodeIsNoReason int

//lint:ignore U1000
var theirs int

//lint:ignore SA9999 not ours to know
var unknown int

// Prose may say //lint:ignore VXS0406
var prose int
