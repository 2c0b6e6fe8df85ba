package constructors

//vixen:gamesystem
type Bare struct{ system }

func New() (Bare, error) { return Bare{}, nil }

//vixen:gamesystem
type Helped struct{ system }

func NewHelped(options ...string) *Helped { return newHelped() }
func newHelped() *Helped                  { return nil }
func newHelpedWith(int) *Helped           { return nil }
func Newest() *Helped                     { return nil }
func NewPair() (a, b *Helped)             { return nil, nil }
func NewOf[T any]() *Helped               { return nil }
func (Bare) NewHelped() *Helped           { return nil }

//vixen:gamesystem
type quiet struct{ system }

func newQuiet() *quiet { return nil }
func newer() *quiet    { return nil }

//vixen:gamesystem
type outranked struct{ system }

func NewOutranked() *outranked { return nil }
func newOutranked() *outranked { return nil }
func newOther() *outranked     { return nil }

//vixen:gamesystem
type Flat struct{ system }

func New2D() *Flat { return nil }
