package orxconf_test

import (
	"image/color"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/orxconf"
)

// FuzzValues puts text where numbers, colours and commands are read, in a file that is included and encrypted.
func FuzzValues(f *testing.F) {
	for _, value := range []string{
		"0x1F ~ 2 ~ 0b11", "-1.5e3 ~ 017", "(1, 2) ~ {3, 4, 5}", "Red ~ #0f0", "inf # nan # 0x1p3", "true # A", "@B.L",
		"% > Get B L, + < 2", "% >x Random 1 9, * &x (1, 2)", "% Set B L 2, Get B L", `% If true "Return 1" "Return 2"`, "% Lerp 1 2 0.5",
		"% Clamp 1 2 3, Pow 2 9, Mod 5 0, / 1 0, VectorX (1, 2), Not true, Xor true false, == 1 2, Gt 1 2, Round 1.5, Neg 1, Config.SetParent A B, System Bits, @",
		"1\n% Set A K 3\n@a.ini@\n@?Bits=64@b.ini@",
	} {
		f.Add(value, "key")
	}
	opts := orxconf.Options{MaxCommands: 100, MaxIncludes: 16}
	f.Fuzz(func(t *testing.T, value, key string) {
		testenv.LimitMemory(t, 64<<20)
		opts := opts
		opts.Key = key
		text := []byte("[A]\nK = " + value + "\n")
		load := func(included []byte) (*orxconf.Config, error) {
			return orxconf.Load(fstest.MapFS{"a.ini": {Data: []byte("[B]\nL = 1 # 2\n@b.ini@\n")}, "b.ini": {Data: included}}, "a.ini", &opts)
		}
		cfg, err := load(text)
		if err != nil {
			return
		}
		if locked, err := load(orxconf.Encrypt(text, key)); err == nil && !cmp.Equal(resolved(cfg), resolved(locked)) {
			t.Errorf("encrypting changed the values:\n%s", cmp.Diff(resolved(cfg), resolved(locked)))
		}
		a := cfg.Section("A")
		for _, err := range []error{
			decodeK[int16](a), decodeK[uint32](a), decodeK[[]float32](a), decodeK[bool](a), decodeK[string](a), decodeK[orxconf.Vector](a),
			decodeK[color.NRGBA](a), decodeK[time.Duration](a), decodeK[struct{ L []int }](a),
		} {
			if err != nil && diag.From(err)[0].Code == "" {
				t.Errorf("%v has no code", err)
			}
		}
	})
}

func decodeK[T any](s orxconf.Section) error { return s.Decode(new(struct{ K T }), orxconf.NewRand(1)) }
