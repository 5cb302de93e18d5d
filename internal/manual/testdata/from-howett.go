package reader

import (
	"bytes"
	"os"
	"testing"

	"github.com/copra-kit/copra/plist"
)

func TestFromHowett(t *testing.T) {
	begin(t, "from-howett")
	data, err := os.ReadFile("fire.plist")
	must(t, err)
	var config map[string]any
	//shown
	expect(t, "the format", format, plist.XMLFormat)
	//shown
	expect(t, "whether the edit is there", bytes.Contains(data, []byte(">200<")), true)
}
