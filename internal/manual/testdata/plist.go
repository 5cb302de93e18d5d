package reader

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/copra-kit/copra/plist"
)

func TestPlist(t *testing.T) {
	begin(t, "plist")
	//shown
	expect(t, "the format", format, 2)
	//shown
	expect(t, "whether the level is there", bytes.Contains(data, []byte("Palm Beach")), true)
	{
		//shown
		expect(t, "whether the new name is saved", bytes.Contains(saved, []byte("b.png")), true)
	}
	expect(t, "whether the edit is undone", doc.Root().Get("frames").Get("a.png").Exists(), true)
}
