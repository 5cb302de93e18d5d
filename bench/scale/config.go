package main

import (
	"fmt"
	"strings"

	"github.com/copra-kit/copra/orxconf"
)

func secretConfig(size int) {
	const line = "Hint = Gather wood before the night comes\n"
	plain := []byte("[Text]\n" + strings.Repeat(line, size/len(line)))
	write("plain.ini", plain)
	write("secret.ini", orxconf.Encrypt(plain, ""))
}

func wideConfig(keys int) {
	for name, word := range map[string]string{"a.ini": "old", "b.ini": "new"} {
		write(name, "[English]\n"+repeat(keys, func(i int) string { return fmt.Sprintf("Line%d = %s text %[1]d\n", i, word) }))
	}
}

// includes writes a file for each unit, whose parent is in the file that includes them all.
func includes(n int) {
	write("game.ini", "[Unit]\nSpeed = 4\n"+repeat(n, func(i int) string {
		write(fmt.Sprint("unit", i, ".ini"), fmt.Sprintf("[Unit%d@Unit]\nHealth = %[1]d\nArmor = @Unit.Speed\n", i))
		return fmt.Sprintf("@unit%d.ini@\n", i)
	}))
}

func faultyConfigs(n int) {
	for i := range n {
		write(fmt.Sprint("unit", i, ".ini"), fmt.Sprintf("[Unit%d]\nGraphic = @\nTexture = lost%[1]d.png\nChildList = Lost%[1]d\n@dev.ini@\n", i))
	}
}

// children also writes slips.ini, in which every part is misspelled.
func children(n int) {
	const inGroup = 50
	names := func(prefix string, first, count int) string {
		return strings.TrimSuffix(repeat(count, func(i int) string { return fmt.Sprint(prefix, first+i, " # ") }), " # ")
	}
	write("a.png", painted(16, 16, 16, 1))
	for file, part := range map[string]string{"a.ini": "Part", "slips.ini": "Prat"} {
		groups := repeat(n/inGroup, func(i int) string {
			return fmt.Sprintf("[Group%d]\nChildList = %s\n", i, names(part, i*inGroup, inGroup))
		})
		parts := repeat(n, func(i int) string {
			return fmt.Sprintf("[Part%d]\nGraphic = @\nTexture = a.png\nPosition = (%d, %d)\n", i, i%100, i/100)
		})
		write(file, "[Root]\nChildList = "+names("Group", 0, n/inGroup)+"\n"+groups+parts)
	}
}
