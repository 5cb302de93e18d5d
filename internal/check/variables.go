package check

import (
	"strings"

	"github.com/copra-kit/copra/internal/check/facts"
)

// variables is the little that is known of the code's variables. They go by
// name alone, since a constant is set in one file and used in others.
type variables struct {
	// folders are set to a relative folder, and outputs name files that the game writes.
	folders, outputs map[string]bool
}

func variablesOf(files []*facts.File) variables {
	v := variables{map[string]bool{}, map[string]bool{}}
	for _, file := range files {
		for _, name := range file.Outputs {
			v.outputs[name] = true
		}
		for i := range file.Words {
			word := &file.Words[i]
			if word.Holder != "" && strings.HasSuffix(word.Name, "/") && word.Name[0] != '/' && !strings.ContainsAny(word.Name, ":"+facts.Wildcard) {
				v.folders[word.Holder] = true
			}
		}
	}
	return v
}

// isWritten reports whether a string is kept in a variable that names an output.
func (v variables) isWritten(ref *facts.Ref) bool {
	// Any function may have a variable called path, so such a name says nothing of a picture or a sound.
	family := facts.FamilyOf(ref.Name)
	return v.outputs[ref.Holder] && (family == facts.Data || strings.HasSuffix(ref.Name, ".plist") || ref.Holder == strings.ToUpper(ref.Holder))
}

// nameInFolder returns the "a.png" of imageDir + "a.png", if imageDir is set to a folder.
func (v variables) nameInFolder(ref *facts.Ref) (string, bool) {
	name, ok := strings.CutPrefix(ref.Name, facts.Wildcard)
	return name, ok && v.folders[ref.Prefix] && !v.outputs[ref.Prefix] && !strings.Contains(name, facts.Wildcard)
}
