package limits

import (
	"reflect"
	"strings"
	"testing"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/clock"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/plist"
	"github.com/copra-kit/copra/scene"
	"github.com/copra-kit/copra/texture"
	"github.com/copra-kit/copra/tmx"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/worldfile"
)

func TestEveryMaxOptionHasARow(t *testing.T) {
	rows := documented(t)
	for _, options := range []any{
		anim.Options{}, atlas.Options{}, clock.Options{}, label.Options{}, orxconf.Options{}, pack.Limits{}, particle.Options{},
		plist.Options{}, route.Options{}, save.ImportOptions{}, scene.Options{}, texture.Options{}, tmx.Options{},
		world.BakeOptions{}, world.Options{}, world.PackOptions{}, world.PaintOptions{}, worldfile.Options{},
	} {
		owner := strings.TrimSuffix(reflect.TypeOf(options).String(), ".Options")
		for field := range reflect.TypeOf(options).Fields() {
			if _, found := rows[owner+" "+field.Name]; !found && strings.HasPrefix(field.Name, "Max") {
				t.Errorf("docs/limits.md has no row for %s %s", owner, field.Name)
			}
		}
	}
}
