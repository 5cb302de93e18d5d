package reader

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"testing"

	"github.com/copra-kit/copra/orxconf"
)

func TestConfig(t *testing.T) {
	begin(t, "config")
	var alpha float64
	//shown
	expect(t, "whether the health is in range", health >= 10 && health <= 20, true)
	expect(t, "alpha", alpha, 0)
	//shown
	expect(t, "the monster", fmt.Sprint(monster.Speed, monster.Drops), "4 [bone fang dagger]")
	//shown
	expect(t, "whether the edit is there", bytes.Contains(edit.Data, []byte("Walk = 5.5")), true)
}
