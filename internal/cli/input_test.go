package cli

import "testing"

// Otherwise "copra ls *.plist" lists the folder, and searches it for sheets, once for each file.
func TestNamedFilesShareTheirWork(t *testing.T) {
	inputs, err := quietApp().inputs([]string{"a.plist", "b.plist"})
	if err != nil || len(inputs) != 2 || inputs[0].env != inputs[1].env {
		t.Errorf("got %v and %v, want two inputs with one Env", inputs, err)
	}
}
