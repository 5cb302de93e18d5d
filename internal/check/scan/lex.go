package scan

import (
	"path"
	"regexp"
	"strings"
)

type language uint8

const (
	noLanguage language = iota
	cFamily
	lua
	javaScript
	golang
)

func languageOf(name string) language {
	switch strings.ToLower(path.Ext(name)) {
	case ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".m", ".mm":
		return cFamily
	case ".lua":
		return lua
	case ".js", ".mjs", ".cjs", ".ts":
		return javaScript
	case ".go":
		return golang
	}
	return noLanguage
}

type tokenKind uint8

const (
	punctuation tokenKind = iota
	word
	stringToken
	rawString // has no escapes
)

// token is a span of the text. A string's leaves out its quotes.
type token struct {
	start, end int
	kind       tokenKind
	// opensLine says that a line end precedes it.
	opensLine bool
}

func (t token) isString() bool { return t.kind >= stringToken }

// lexer knows just enough of each language to tell strings from comments.
type lexer struct {
	text     string
	language language
	at       int
	newLine  bool
	tokens   []token
	// alwaysTrue says, for each open #if, whether it is "#if 1".
	alwaysTrue []bool
}

func lex(text string, language language) []token {
	l := lexer{text: text, language: language, newLine: true, tokens: make([]token, 0, len(text)/3)}
	for l.at = len(text) - len(strings.TrimPrefix(text, "\ufeff")); l.at < len(text); {
		switch c := text[l.at]; {
		case c == '\n' || c == '\r':
			l.newLine = true
			l.at++
		case c <= ' ':
			l.at++
		case isWordByte(c):
			l.word()
		case c == '"' || c == '\'':
			l.quoted(c)
		case !l.special(c):
			l.operator()
		}
	}
	return l.tokens
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

func (l *lexer) emit(kind tokenKind, start, end, next int) {
	l.tokens = append(l.tokens, token{start, end, kind, l.newLine})
	l.at, l.newLine = min(next, len(l.text)), false
}

// find returns where closer next stands from an offset on, or the end of the text.
func (l *lexer) find(from int, closer string) int {
	if n := strings.Index(l.text[from:], closer); n >= 0 {
		return from + n
	}
	return len(l.text)
}

func (l *lexer) lineEnd(from int) int {
	if n := strings.IndexAny(l.text[from:], "\r\n"); n >= 0 {
		return from + n
	}
	return len(l.text)
}

func (l *lexer) word() {
	end := l.at
	for end < len(l.text) && isWordByte(l.text[end]) {
		end++
	}
	if l.language == cFamily && strings.HasPrefix(l.text[end:], `"`) {
		switch l.text[l.at:end] {
		case "L", "u8", "u", "U":
			l.at = end
			return
		case "R", "LR", "u8R":
			if open := l.find(end, "("); open < len(l.text) {
				closer := ")" + l.text[end+1:open] + `"`
				stop := l.find(open, closer)
				l.emit(rawString, open+1, stop, stop+len(closer))
				return
			}
		}
	}
	l.emit(word, l.at, end, end)
}

// quoted reads a string. One left open ends with its line, so a stray quote costs no more than that.
func (l *lexer) quoted(quote byte) {
	end := l.at + 1
	for end < len(l.text) && l.text[end] != quote && (quote == '`' || l.text[end] != '\n' && l.text[end] != '\r') {
		if l.text[end] == '\\' {
			if end++; strings.HasPrefix(l.text[end:], "\r\n") {
				end++
			}
		}
		end++
	}
	end = min(end, len(l.text))
	switch {
	case end == len(l.text) || l.text[end] != quote:
		l.at = end
	case quote == '\'' && (l.language == cFamily || l.language == golang):
		l.emit(word, l.at, end+1, end+1)
	default:
		l.emit(stringToken, l.at+1, end, end+1)
	}
}

func (l *lexer) operator() {
	end := l.at + 1
	if end < len(l.text) {
		switch l.text[l.at : end+1] {
		case "::", "->", "..", "<<", "+=", "==", "!=", "~=", "++":
			end++
		}
	}
	l.emit(punctuation, l.at, end, end)
}

// special reads a comment or whatever else is a language's own, if one starts here.
func (l *lexer) special(c byte) bool {
	rest := l.text[l.at:]
	switch {
	case l.language == lua:
		return l.luaSpecial(rest)
	case strings.HasPrefix(rest, "//"):
		l.at = l.lineEnd(l.at)
	case strings.HasPrefix(rest, "/*"):
		l.at = l.find(l.at+2, "*/") + 2
	case c == '`' && l.language == golang:
		end := l.find(l.at+1, "`")
		l.emit(rawString, l.at+1, end, end+1)
	case c == '`' && l.language == javaScript:
		l.quoted(c)
	case c == '/' && l.language == javaScript:
		return l.regularExpression(rest)
	case c == '#' && l.language == cFamily && l.newLine:
		return l.directive(rest)
	case c == '@' && strings.HasPrefix(rest, `@"`):
		l.at++
	default:
		return false
	}
	return true
}

func (l *lexer) luaSpecial(rest string) bool {
	body, isComment := strings.CutPrefix(rest, "--")
	if strings.HasPrefix(body, "[") {
		if after := strings.TrimLeft(body[1:], "="); strings.HasPrefix(after, "[") {
			closer := "]" + body[1:len(body)-len(after)] + "]"
			start := len(l.text) - len(after) + 1
			if end := l.find(start, closer); isComment {
				l.at = end + len(closer)
			} else {
				l.emit(rawString, start, end, end+len(closer))
			}
			return true
		}
	}
	if isComment {
		l.at = l.lineEnd(l.at)
	}
	return isComment
}

var regularExpression = regexp.MustCompile(`^/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])+/`)

// regularExpression passes over one, which stands where a division cannot.
func (l *lexer) regularExpression(rest string) bool {
	if n := len(l.tokens); n > 0 {
		last := l.tokens[n-1]
		if text := l.text[last.start:last.end]; last.kind != punctuation && text != "return" || text == ")" || text == "]" {
			return false
		}
	}
	const longest = 1024
	n := len(regularExpression.FindString(rest[:min(len(rest), longest)]))
	if n > 0 {
		l.emit(word, l.at, l.at+n, l.at+n)
	}
	return n > 0
}

// directive passes over a line of the preprocessor that names no asset, and over what "#if 0" or "#if 1" disables.
func (l *lexer) directive(rest string) bool {
	name, argument := directiveOf(rest[:l.lineEnd(l.at)-l.at])
	if name == "define" {
		return false
	}
	l.at = l.lineEnd(l.at)
	switch open := len(l.alwaysTrue); {
	case strings.HasPrefix(name, "if"):
		l.alwaysTrue = append(l.alwaysTrue, name == "if" && (argument == "1" || argument == "true"))
		if name == "if" && (argument == "0" || argument == "false") {
			l.skipBranch()
		}
	case open == 0:
	case name == "endif":
		l.alwaysTrue = l.alwaysTrue[:open-1]
	case strings.HasPrefix(name, "el") && l.alwaysTrue[open-1]:
		l.skipBranch()
	}
	return true
}

// skipBranch stops before the line that ends the present branch of an #if.
func (l *lexer) skipBranch() {
	for depth := 0; l.at < len(l.text); {
		end := l.lineEnd(l.at + 1)
		switch name, _ := directiveOf(l.text[l.at:end]); {
		case strings.HasPrefix(name, "if"):
			depth++
		case depth == 0 && (name == "endif" || strings.HasPrefix(name, "el")):
			return
		case name == "endif":
			depth--
		}
		l.at = end
	}
}

func directiveOf(line string) (name, argument string) {
	rest, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
	if !ok {
		return "", ""
	}
	words := append(strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(" \t()/", r) }), "", "")
	return words[0], words[1]
}
