package scan

// holder returns the variable or macro that is set to the string at a token, or "".
func (r *codeReader) holder(i int) string {
	if r.at(i-1) == "(" { // #define NAME ("a"), and string name("a")
		i--
	}
	switch {
	case r.at(i-1) == "=" && r.at(i-2) == "]" && r.at(i-3) == "[":
		return r.at(i - 4)
	case (r.at(i-1) == "=" || r.at(i-1) == ":") && r.isWord(i-2):
		return r.at(i - 2)
	case r.at(i-2) == "define" || r.at(i-2) == "string":
		return r.at(i - 1)
	}
	return ""
}

// prefix returns the variable or macro that is joined before the string at a token, or "".
func (r *codeReader) prefix(i int) string {
	switch {
	case r.joins(i-1) && r.isWord(i-2) && !r.joins(i-3):
		return r.at(i - 2)
	case r.isMacro(i - 1):
		return r.at(i - 1)
	}
	return ""
}

// noteOutputs records the words that follow a token on its line.
func (r *codeReader) noteOutputs(i int) {
	const reach = 16
	for end := min(i+reach, len(r.tokens)); i+1 < end && !r.tokens[i+1].opensLine && r.at(i+1) != ";"; i++ {
		if r.isWord(i + 1) {
			r.file.Outputs = append(r.file.Outputs, r.at(i+1))
		}
	}
}
