package studio

import "testing"

func TestNamesUnfitForWindows(t *testing.T) {
	for name, want := range map[string]bool{
		"fx/aux.plist": true, "a.ini.": true, "a /b.ini": true, "a.ini:stream": true, "what?.png": true,
		"游戏 1/auxiliary.INI": false, "../a.ini": false, "C:/a.ini": false, // the last two are refused as outside
	} {
		if isUnfitForWindows(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
