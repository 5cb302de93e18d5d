package studio

import (
	"strings"
	"testing"

	"github.com/copra-kit/copra/orxconf"
)

func setHeroColor(c *client) {
	c.t.Helper()
	c.call("config.set", "game.ini", fields{"entry": "game.ini", "section": "Base", "key": "Color", "raw": "Blue"})
}

func TestAnIncludedFileThatChangedIsNotOverwritten(t *testing.T) {
	c := newClient(configFolder(t), nil)
	setHeroColor(c)
	c.write("parts/base.ini", baseConfig+"Alpha = 0.5\r\n")
	c.refused("conflict", "save", "game.ini", nil)
	c.holds("parts/base.ini", baseConfig+"Alpha = 0.5\r\n")
}

func TestEncryptedConfigStaysEncrypted(t *testing.T) {
	for _, key := range []string{"", "the game's own key"} {
		c := newClient(configFolder(t), &Options{ConfigKey: key})
		c.write("parts/base.ini", string(orxconf.Encrypt([]byte(baseConfig), key)))
		for _, action := range []string{"open", "check"} {
			if answer := string(c.call(action, "game.ini", nil)); strings.Contains(answer, "wrong-key") {
				t.Errorf("%s with the key %q: %s", action, key, answer)
			}
		}
		setHeroColor(c)
		c.call("save", "game.ini", nil)
		c.holds("parts/base.ini", string(orxconf.Encrypt([]byte(strings.Replace(baseConfig, "(255, 0, 0)", "Blue", 1)), key)))
	}
}

func TestAConfigValueCannotBecomeMoreLines(t *testing.T) {
	c := newClient(configFolder(t), nil)
	if _, code := c.try("config.set", "game.ini", fields{"entry": "game.ini", "section": "Hero", "key": "Scale", "raw": "2\n[Other]\nKey = 1"}); code == "" || c.state.Dirty {
		t.Errorf("the code is %q and dirty is %v, want a refusal", code, c.state.Dirty)
	}
	c.refused("outside-root", "config.sections", "game.ini", fields{"entry": "../game.ini"})
}

func TestAWrongKeyNamesTheFlag(t *testing.T) {
	c := newClient(newFolder(t, "game.ini", string(orxconf.Encrypt([]byte(baseConfig), "the game's own key"))), nil)
	if answer := string(c.call("open", "game.ini", nil)); !strings.Contains(answer, "--config-key") {
		t.Errorf("the answer is %s", answer)
	}
}
