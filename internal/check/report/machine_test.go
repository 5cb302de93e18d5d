package report

import (
	"testing"

	"github.com/copra-kit/copra/diag"
)

func TestSARIFAddressesOnWindows(t *testing.T) {
	for file, want := range map[string]string{"C:/My Game/a.png": "file:///C:/My%20Game/a.png", "UNC:/nas/art/a.png": "file://nas/art/a.png"} {
		physical := sarifLocation(diag.Pos{File: file})["physicalLocation"].(object)
		if got := physical["artifactLocation"].(object)["uri"]; got != want {
			t.Errorf("%s is %s", file, got)
		}
	}
}
