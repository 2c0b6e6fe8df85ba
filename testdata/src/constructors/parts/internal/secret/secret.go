package secret

type Key int
