package main

import (
	"fmt"
	"log"
	"os"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Body struct{}

func (Body) Name() string                  { return "Body" }
func (Body) Configure(b *gameplay.Builder) { b.Attribute("Health", 10) }

func main() {
	c, err := kit.Build(Body{})
	if err != nil {
		log.Fatal(err)
	}
	stats := c.Attributes()
	if _, ok := stats.Attribute("Health"); !ok {
		panic("no health")
	}
	if mana, ok := stats.Attribute("Mana"); ok {
		fmt.Println(mana)
	}
	if _, ok := stats.Attribute("Luck"); !ok {
		log.Print("playing without luck")
	}
	switch os.Getenv("MODE") {
	case "panic":
		if _, ok := stats.Attribute("Helth"); !ok { // want `VXS0957: .*"Helth".*Health`
			panic("no health")
		}
	case "fatal":
		if _, ok := stats.Attribute("Armour"); !ok { // want `VXS0957: .*"Armour"`
			log.Fatal("no armour")
		}
	case "exit":
		speed, ok := stats.Attribute("Speed") // want `VXS0957: .*"Speed"`
		if !ok {
			fmt.Println("no speed")
			os.Exit(1)
		}
		fmt.Println(speed)
	}
}
