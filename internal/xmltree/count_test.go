package xmltree

import (
	"errors"
	"testing"

	"github.com/copra-kit/copra/diag"
)

func TestOnlyRealTagsCount(t *testing.T) {
	const text = "<?p <a/> ?><!DOCTYPE r><r><!-- <a/> --><![CDATA[<a/>]]><ab/><a x='1'></a>\n<a/></r>"
	if _, err := Parse("f", []byte(text), &Options{Item: "a", MaxItems: 2, MaxElements: 4}); err != nil {
		t.Error(err)
	}
	for _, opts := range []Options{{Item: "a", MaxItems: 1}, {MaxElements: 3}} {
		_, err := Parse("f", []byte(text), &opts)
		if d := diag.From(err); len(d) != 1 || d[0].Code != "too-large" || d[0].Line != 2 || errors.Is(err, ErrTooManyItems) != (opts.Item != "") {
			t.Errorf("%+v gave %v", opts, err)
		}
	}
}
