package scan

import (
	"path"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
)

// IsCode reports whether [Code] reads a file of this name. Tests, bundles, build scripts, the
// engine's own scripts and libraries that come as loose files are no part of what the game asks for.
func IsCode(name string) bool {
	base := strings.ToLower(path.Base(name))
	for _, ending := range []string{"_test.go", ".min.js", "-min.js", ".d.ts", ".test.js", ".config.js", "gulpfile.js", "gruntfile.js"} {
		if strings.HasSuffix(base, ending) {
			return false
		}
	}
	for _, start := range []string{"cocos2d", "jsb_", "premake", "imgui", "nuklear", "stb_", "sqlite3", "tinyxml", "pugixml"} {
		if strings.HasPrefix(base, start) {
			return false
		}
	}
	return languageOf(name) != noLanguage
}

// Code records the names in a source file's string literals.
func Code(file *facts.File, data []byte, encoding string) {
	text, ok := decode(data, encoding)
	if !ok {
		file.Add(finding.New(finding.NotChecked, diag.Pos{File: file.Name}, "", "this is compiled or encrypted, or UTF-16 without a byte-order mark").Because("code"))
		return
	}
	r := codeReader{file: file, text: text, language: languageOf(file.Name), source: diag.NewSource(file.Name, text)}
	file.IsCode = true
	r.tokens = lex(text, r.language)
	for _, t := range r.tokens {
		if t.kind == word {
			file.Habits |= habitOf(text[t.start:t.end])
		}
	}
	if r.language == golang {
		file.Habits = file.Habits&facts.WritesFiles | facts.UsesOther
	}
	r.read()
}

type codeReader struct {
	file     *facts.File
	text     string
	language language
	source   *diag.Source
	tokens   []token
	// brackets are those now open, innermost last.
	brackets []bracket
	// joined marks the strings that are part of an earlier one's expression.
	joined map[int]bool
}

type bracket struct{ token, argument int }

// at returns the text of a token that is no string, or "".
func (r *codeReader) at(i int) string {
	if i < 0 || i >= len(r.tokens) || r.tokens[i].isString() {
		return ""
	}
	return r.text[r.tokens[i].start:r.tokens[i].end]
}

func (r *codeReader) isString(i int) bool { return i < len(r.tokens) && r.tokens[i].isString() }

func (r *codeReader) isWord(i int) bool {
	return i >= 0 && i < len(r.tokens) && r.tokens[i].kind == word
}

func (r *codeReader) read() {
	r.joined = map[int]bool{}
	for i, t := range r.tokens {
		if t.isString() && !r.joined[i] {
			r.literal(i)
		}
		if t.kind == word && r.file.Habits&facts.WritesFiles != 0 && opensOutput(r.at(i)) {
			r.noteOutputs(i)
		}
		if t.kind != punctuation {
			continue
		}
		switch n := len(r.brackets); r.text[t.start] {
		case '(', '[', '{':
			r.brackets = append(r.brackets, bracket{token: i})
		case ')', ']', '}':
			r.brackets = r.brackets[:max(n-1, 0)]
		case ',':
			if n > 0 {
				r.brackets[n-1].argument++
				if open := r.brackets[n-1].token; !r.isString(open+1) && (call{name: r.at(open - 1)}).loadsSheet() {
					r.file.Habits |= facts.ChoosesTextures
				}
			}
		}
	}
}

func (r *codeReader) value(i int) string {
	t := r.tokens[i]
	text := r.text[t.start:t.end]
	if t.kind == rawString || !strings.Contains(text, `\`) {
		return text
	}
	if plain, err := strconv.Unquote(`"` + text + `"`); err == nil {
		return plain
	}
	return strings.NewReplacer(`\\`, `\`, `\/`, `/`, `\'`, `'`, `\"`, `"`).Replace(text)
}

func (r *codeReader) joins(i int) bool {
	if r.language == lua {
		return r.at(i) == ".."
	}
	return r.at(i) == "+" || r.at(i) == "<<"
}

// isMacro reports whether a word beside a string is one that the preprocessor joins to it.
func (r *codeReader) isMacro(i int) bool {
	name := r.at(i)
	return r.language == cFamily && r.isWord(i) && name == strings.ToUpper(name) && r.at(i-1) != "define"
}

// expression returns the string that starts at a token, with a wildcard for
// each part that is not literal, and the token that follows it.
func (r *codeReader) expression(first int, in call) (name string, next int) {
	if r.joins(first-1) || r.at(first-1) == "+=" || r.isMacro(first-1) && !r.tokens[first].opensLine || in.appends() {
		name = facts.Wildcard
	}
	name, next = name+r.value(first), first+1
	if r.at(next) == ")" && r.at(first-1) == "(" && r.joins(next+1) && isWrapper(r.at(first-2)) {
		next++
	}
	for len(name) <= maxName {
		switch {
		case r.isString(next) && r.language == cFamily:
			name, r.joined[next] = name+r.value(next), true
			next++
		case r.joins(next) && r.isString(next+1):
			name, r.joined[next+1] = name+r.value(next+1), true
			next += 2
		case r.joins(next):
			name, next = name+facts.Wildcard, r.pastOperand(next+1)
		case r.isMacro(next) && !r.tokens[next].opensLine:
			name, next = name+facts.Wildcard, next+1
		default:
			return withWildcards(name), next
		}
	}
	return "", next
}

// pastOperand returns the token after an operand such as a->b[i].c(d).
func (r *codeReader) pastOperand(i int) int {
	const longest = 64
	depth := 0
	for end := min(i+longest, len(r.tokens)); i < end; i++ {
		switch text := r.at(i); {
		case text == "(" || text == "[":
			depth++
		case depth > 0:
			if text == ")" || text == "]" {
				depth--
			}
		case text == "." || text == "->" || text == "::" || text == ":" && r.language == lua:
		case !r.isWord(i) || r.isWord(i-1) || r.at(i-1) == ")" || r.at(i-1) == "]":
			return i
		}
	}
	return i
}

// enclosing returns the call that a token is an argument of, looking through wrappers such as std::string.
func (r *codeReader) enclosing(i int) call {
	if r.language == lua && r.isWord(i-1) && r.at(i-1) == "require" {
		return call{name: "require"}
	}
	const mostWrappers = 4
	for depth := len(r.brackets) - 1; depth >= max(0, len(r.brackets)-mostWrappers); depth-- {
		open := r.brackets[depth]
		if r.at(open.token) != "(" {
			break
		}
		c := call{name: r.at(open.token - 1), argument: open.argument}
		if isWrapper(c.name) && r.at(open.token-3) != "flag" {
			continue
		}
		switch r.at(open.token - 2) {
		case ".", "::", ":", "->":
			c.owner = r.at(open.token - 3)
		}
		return c
	}
	return call{}
}

// lineHas reports whether a word shortly before a token, on its line, passes a test.
func (r *codeReader) lineHas(i int, test func(word string) bool) bool {
	const reach = 32
	for stop := max(0, i-reach); i > stop && !r.tokens[i].opensLine; i-- {
		if r.isWord(i-1) && test(r.at(i-1)) {
			return true
		}
	}
	return false
}

func (r *codeReader) literal(i int) {
	in := r.enclosing(i)
	name, next := r.expression(i, in)
	if strings.Trim(name, facts.Wildcard) == "" {
		return
	}
	ref := facts.Ref{Name: name, At: place{r.source, r.tokens[i].start}, Target: in.target()}
	ref.Holder, ref.Prefix = r.holder(i), r.prefix(i)
	family := facts.FamilyOf(name)
	if frame, ok := strings.CutPrefix(name, "#"); ok && (family == facts.Picture || in.loads()) {
		ref.Name, ref.Target = frame, facts.OnlyFrame
	}
	if family == facts.Picture && r.isAlone(i, next) && r.asksForFrames(next) {
		ref.Target = facts.OnlyFrame
	}
	if in.makes() || family != facts.NoAsset && r.lineHas(i, isWritablePath) {
		r.file.Made = append(r.file.Made, strings.TrimLeft(name, facts.Wildcard+"/"))
		r.file.Refs = append(r.file.Refs, ref)
		return
	}
	if family == facts.NoAsset {
		r.file.Words = append(r.file.Words, ref)
		// What goes whole to Sprite::create must be a file, though its extension be lost or mistyped.
		if ref.Target == facts.FileOrFrame || ref.Target == facts.OnlyFile && (ref.IsPattern() || !r.isAlone(i, next)) {
			r.otherName(ref, in)
			return
		}
	}
	ref.Weight = min(ceiling(ref.Name), r.weigh(&ref, in, i, next))
	ref.NeedsMark = ref.Weight == facts.Passed && ref.Target == facts.FileOrFrame && in.marksFrames()
	if in.loadsSheet() && r.at(next) == "," {
		if ref.Texture = facts.Wildcard; r.isString(next + 1) {
			ref.Texture = r.value(next + 1)
		}
	}
	r.file.Refs = append(r.file.Refs, ref)
}

// otherName records a string without an asset's extension, if it may still name files.
func (r *codeReader) otherName(ref facts.Ref, in call) {
	switch {
	case strings.ContainsAny(ref.Name, " :\n"):
		return
	case ref.IsPattern():
	case len(path.Ext(ref.Name)) < 3 || in.isIdle() || languageOf(ref.Name) != noLanguage:
		return
	case in.loads() && strings.Contains(ref.Name, "/"):
		ref.Weight = min(ceiling(ref.Name), facts.Likely)
	default:
		ref.Weight = min(ceiling(ref.Name), facts.Doubtful)
	}
	r.file.Refs = append(r.file.Refs, ref)
}

// isAlone reports whether the tokens from first up to next are a whole argument.
func (r *codeReader) isAlone(first, next int) bool {
	return (r.at(first-1) == "(" || r.at(first-1) == ",") && (r.at(next) == ")" || r.at(next) == ",")
}

func (r *codeReader) weigh(ref *facts.Ref, in call, first, next int) facts.Weight {
	compares := func(i int) bool { return r.at(i) == "==" || r.at(i) == "!=" || r.at(i) == "~=" }
	before := r.at(first - 1)
	isAlone := r.isAlone(first, next)
	isData := facts.FamilyOf(ref.Name) == facts.Data || strings.HasSuffix(ref.Name, ".plist")
	switch {
	case in.isIdle(), compares(first - 1), compares(next), before == "case", before == "from", before == "import":
		return facts.Mention
	case in.probes(), isStock(ref.Name):
		return facts.Doubtful
	case isAlone && (ref.Target != facts.FileOrFrame || in.loads()):
		return facts.Passed
	case facts.FamilyOf(ref.Name) == facts.NoAsset:
		return facts.Mention
	case isAlone && !isData && in.takesAsset() && !transient.MatchString(ref.Name) && !strings.ContainsAny(ref.Name[:1], "_-@"):
		return facts.Likely // even with spaces, as the titles of songs have
	case isData && r.file.Habits&facts.WritesFiles != 0 && !strings.Contains(ref.Name, "/"):
		return facts.Doubtful
	}
	return guess(ref.Name)
}
