// Contentgame reads its assets once, in the way that its argument names: "load"
// with package content, or "plain" with a loop that only unmarshals each file.
// The benchmark copies it, and multiplies the two files under assets.
package main

import (
	"embed"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"

	"go.yaml.in/yaml/v4"

	"github.com/vixvet/vixvet/content"
	"github.com/vixvet/vixvet/runtime/gameplay"
)

//go:embed assets
var files embed.FS

type item struct {
	DisplayName string
	Level       int
	Stackable   bool
	Slot        content.Tag
	Tags        []content.Tag
	OnHit       content.Ref[effect]
	Modifiers   []modifier
}

type effect struct {
	DisplayName string
	Duration    float64
	GrantedTags []content.Tag
	Source      content.Ref[item]
	Modifiers   []modifier
}

type modifier struct {
	Attribute content.Stat
	Value     float64
}

func (item) DataContract() string   { return "Item" }
func (effect) DataContract() string { return "Effect" }

type combat struct{}

func (combat) Name() string { return "Combat" }

func (combat) Configure(b *gameplay.Builder) {
	b.Attribute("Armour", 0).Attribute("Strength", 0).Definition(item{}, effect{})
}

func load(assets fs.FS) (int, error) {
	composition, err := gameplay.NewConfig().Use(combat{}).Build()
	if err != nil {
		return 0, err
	}
	catalog, err := content.Load(composition, assets)
	if err != nil {
		return 0, err
	}
	return catalog.Len(), nil
}

// The same types, with strings for all that Load resolves.
type (
	plainItem struct {
		DisplayName string `yaml:"displayName"`
		Level       int
		Stackable   bool
		Slot        string
		Tags        []string
		OnHit       string `yaml:"onHit"`
		Modifiers   []plainModifier
	}
	plainEffect struct {
		DisplayName string `yaml:"displayName"`
		Duration    float64
		GrantedTags []string `yaml:"grantedTags"`
		Source      string
		Modifiers   []plainModifier
	}
	plainModifier struct {
		Attribute string
		Value     float64
	}
)

// plain is given the type of each file by its extension, and so parses it only once.
func plain(assets fs.FS) (int, error) {
	definitions := map[string]any{}
	err := fs.WalkDir(assets, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(assets, name)
		if err != nil {
			return err
		}
		if path.Ext(name) == ".vxitem" {
			definitions[name] = new(plainItem)
		} else {
			definitions[name] = new(plainEffect)
		}
		return yaml.Unmarshal(data, definitions[name])
	})
	return len(definitions), err
}

func main() {
	read := load
	if len(os.Args) > 1 && os.Args[1] == "plain" {
		read = plain
	}
	assets, err := fs.Sub(files, "assets")
	if err != nil {
		log.Fatal(err)
	}
	n, err := read(assets)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(n)
}
