package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"
	"time"
)

type record struct {
	Name string
	Data []byte
}

var (
	someKey    = Sum([]byte("key"))
	someRecord = record{Name: "Restock \xff", Data: []byte{1, 2, 3}}
)

func open(t *testing.T) *Cache {
	t.Setenv("VIXVET_CACHE", filepath.Join(t.TempDir(), "new folder"))
	return Open()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRoundTrip(t *testing.T) {
	c := open(t)
	if _, ok := Get[record](c, someKey); ok {
		t.Error("hit in an empty cache")
	}
	Put(c, someKey, someRecord)
	if got, ok := Get[record](Open(), someKey); !ok || !reflect.DeepEqual(got, someRecord) {
		t.Errorf("Get = %v, %v", got, ok)
	}
}

func TestUnusableFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", nil, 0o666))
	for _, dir := range []string{"off", "file", filepath.Join("file", "below")} {
		t.Setenv("VIXVET_CACHE", dir)
		c := Open()
		Put(c, someKey, someRecord)
		c.Trim()
		if _, ok := Get[record](c, someKey); ok {
			t.Errorf("hit with VIXVET_CACHE=%s", dir)
		}
	}
	if left, _ := os.ReadDir("."); len(left) != 1 {
		t.Errorf("the folder now holds %v", left)
	}
}

func TestDamageIsAMiss(t *testing.T) {
	entry := encode(someKey, someRecord)
	for i := range entry {
		flipped := bytes.Clone(entry)
		flipped[i] ^= 1
		for _, data := range [][]byte{flipped, entry[:i]} {
			if got, ok := decode[record](someKey, data); ok {
				t.Errorf("damage at byte %d gives %v", i, got)
			}
		}
	}
	if _, ok := decode[record](Sum([]byte("another")), entry); ok {
		t.Error("an entry is good under another key")
	}
}

func FuzzDecode(f *testing.F) {
	entry := encode(someKey, someRecord)
	for _, seed := range [][]byte{nil, entry, entry[len(Key{}):], entry[:len(entry)-1], encode(someKey, 7)[len(Key{}):], bytes.Repeat([]byte{0xff}, 64)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// With a good checksum in front, the bytes reach the decoder proper.
		for _, data := range [][]byte{data, append(checksum(someKey, data), data...)} {
			got, ok := decode[record](someKey, data)
			if !ok && !reflect.DeepEqual(got, record{}) {
				t.Errorf("a miss leaves %v", got)
			}
			if again, _ := decode[record](someKey, encode(someKey, got)); again.Name != got.Name || !bytes.Equal(again.Data, got.Data) {
				t.Errorf("%v is stored as %v", got, again)
			}
		}
	})
}

func TestConcurrentUse(t *testing.T) {
	c := open(t)
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			for range 20 {
				Put(c, someKey, bytes.Repeat([]byte{byte(i)}, 50_000))
				if got, ok := Get[[]byte](c, someKey); ok && bytes.Count(got, got[:1]) != 50_000 {
					t.Error("read a mixture of two entries")
				}
			}
		})
	}
	wg.Wait()
	if left, _ := os.ReadDir(c.dir); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestInputsAreUnambiguous(t *testing.T) {
	seen := make(map[Key][][]string)
	for _, calls := range [][][]string{{}, {{}}, {{""}}, {{"ab"}}, {{"a", "b"}}, {{"a"}, {"b"}}, {{"ab", ""}}} {
		var in Inputs
		for _, texts := range calls {
			in.Add(texts...)
		}
		if other, ok := seen[in.Key()]; ok {
			t.Errorf("%q and %q have one key", calls, other)
		}
		seen[in.Key()] = calls
	}
}

func TestTrim(t *testing.T) {
	c := open(t)
	entry := func(name string) string {
		Put(c, Sum([]byte(name)), name)
		return c.file(Sum([]byte(name)))
	}
	other := func(name string) string {
		must(t, os.WriteFile(name, nil, 0o666))
		return name
	}
	files := []struct {
		name string
		age  time.Duration
		kept bool
	}{
		{entry("new"), 0, true},
		{entry("old but used"), 2 * maxIdle, true},
		{entry("old"), 2 * maxIdle, false},
		{entry("huge"), 3 * trimEvery, false},
		{other(c.file(someKey) + "12345"), 2 * maxIdle, false},
		{other(filepath.Join(c.dir, "notes.txt")), 2 * maxIdle, true},
	}
	must(t, os.Truncate(files[3].name, maxBytes))
	for _, f := range files {
		must(t, os.Chtimes(f.name, time.Time{}, time.Now().Add(-f.age)))
	}
	Get[string](c, Sum([]byte("old but used")))

	c.Trim()
	for i, f := range files {
		if _, err := os.Stat(f.name); (err == nil) != f.kept {
			t.Errorf("file %d: kept is %v", i, !f.kept)
		}
	}

	old := entry("old")
	must(t, os.Chtimes(old, time.Time{}, time.Now().Add(-2*maxIdle)))
	c.Trim()
	if _, err := os.Stat(old); err != nil {
		t.Error("trimmed twice within the hour")
	}
}
