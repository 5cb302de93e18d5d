package testenv

import (
	"flag"
	"os"

	_ "pgregory.net/rapid" // defines the flag
)

// SeedProperties makes a package's property tests draw the same cases on every
// run, unless RAPID_SEED names another seed; 0 there draws new ones each time.
func SeedProperties() {
	if os.Getenv("RAPID_SEED") == "" {
		_ = flag.Set("rapid.seed", "1")
	}
}
