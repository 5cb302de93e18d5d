package orxconf

import (
	"cmp"
	"math/rand/v2"
	"runtime"
	"strconv"
)

// Options adjust loading. Nil, and each zero field, means the default.
type Options struct {
	// SearchPaths are folders of the file system in which includes are looked
	// for after the folder of the file being loaded.
	SearchPaths []string
	// Key decrypts encrypted files. Empty means [DefaultKey].
	Key string
	// System replaces or adds keys of the built-in [System] section, which
	// conditional includes test. It describes the running program by default.
	System map[string]string
	// Overlay gives the bytes of files by name, in place of the file system's.
	// An editor previews unsaved changes with it.
	Overlay map[string][]byte
	// Rand draws for commands that run while loading. Nil draws nothing.
	Rand rand.Source

	// MaxBytes limits the text of one load, counting a file each time it is
	// included. Zero means 64 MiB; more than 2 GiB means 2 GiB.
	MaxBytes int64
	// MaxIncludes limits the includes that one load follows. Zero means 4096.
	MaxIncludes int
	// MaxAssignment is the most bytes in one assignment or command. As in the
	// engine, a longer assignment ends its file, here with a warning. Zero
	// means the engine's 16384.
	MaxAssignment int
	// MaxItems limits the items of one list. Zero means 65535.
	MaxItems int
	// MaxAppended limits the items that all the += of one load add or copy
	// from parents. Zero means 1048576.
	MaxAppended int
	// MaxDepth limits the parents and references that one look-up passes, and
	// how deep includes and commands nest. Zero means 256.
	MaxDepth int
	// MaxCommands limits the commands that one read, or one load, runs. Zero means 10000.
	MaxCommands int
}

func (o *Options) withDefaults() Options {
	var out Options
	if o != nil {
		out = *o
	}
	out.MaxBytes = min(cmp.Or(out.MaxBytes, 64<<20), 1<<31-1)
	out.MaxIncludes = cmp.Or(out.MaxIncludes, 4096)
	out.MaxAssignment = cmp.Or(out.MaxAssignment, 16384)
	out.MaxItems = cmp.Or(out.MaxItems, 65535)
	out.MaxAppended = cmp.Or(out.MaxAppended, 1<<20)
	out.MaxDepth = cmp.Or(out.MaxDepth, 256)
	out.MaxCommands = cmp.Or(out.MaxCommands, 10000)
	return out
}

// hostSystem describes the running program in the engine's words.
func hostSystem() map[string]string {
	system := map[string]string{
		"Bits": strconv.Itoa(strconv.IntSize), "Endianness": "little", "Platform": runtime.GOOS,
		"Processor": "x86", "Build": "release", "Compiler": "gcc",
	}
	switch runtime.GOOS {
	case "darwin":
		system["Platform"], system["Compiler"] = "mac", "llvm"
	case "js", "wasip1":
		system["Platform"], system["Compiler"] = "web", "llvm"
	case "ios", "android":
		system["Compiler"] = "llvm"
	case "windows":
		system["Compiler"] = "msvc"
	}
	switch runtime.GOARCH {
	case "arm", "arm64":
		system["Processor"] = "arm"
	case "ppc64":
		system["Processor"], system["Endianness"] = "powerpc", "big"
	case "ppc64le":
		system["Processor"] = "powerpc"
	}
	return system
}
