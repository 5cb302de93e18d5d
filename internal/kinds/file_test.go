package kinds

import (
	"reflect"
	"testing"
	"testing/fstest"
)

// An Env holds a sync.Map, so it is copied field by field.
func TestWithEncodingKeepsEverySetting(t *testing.T) {
	env := &Env{
		FS: fstest.MapFS{}, Root: "a", SearchPaths: []string{"b"}, Encoding: "gbk", Texture: "c",
		Key: "d", ConfigKey: "e", Premultiplied: new(true), Sheets: []string{"f"},
	}
	for field, value := range reflect.ValueOf(env.withEncoding("gbk")).Elem().Fields() {
		if field.IsExported() && value.IsZero() {
			t.Errorf("%s is missing from withEncoding, or from this test", field.Name)
		}
	}
}
