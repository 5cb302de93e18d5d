package studio

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"

	"github.com/copra-kit/copra/diag"
)

// blob is an answer that is not JSON, such as a picture or a file to download.
type blob struct {
	mediaType string
	data      []byte
}

type reply struct {
	blob
	failed bool
	// sent, if not nil, is called once data is no longer needed.
	sent func()
}

func newReply(result any, err error) reply {
	var r reply
	if err == nil {
		switch result := result.(type) {
		case blob:
			r.blob = result
		case *frames:
			r, err = result.reply()
		default:
			r.mediaType = "application/json"
			r.data, err = json.Marshal(result)
		}
	}
	if err != nil {
		r = newReply(problemsOf(diag.From(err)), nil)
		r.failed = true
	}
	return r
}

// send answers 200 even for a failure, which a header marks: a broken file or a
// refused edit is an ordinary answer, and browsers log any other status as an error.
func (r reply) send(w http.ResponseWriter) { r.write(w, http.StatusOK) }

func (r reply) write(w http.ResponseWriter, status int) {
	if r.failed {
		w.Header().Set("Copra-Failed", "true")
	}
	w.Header().Set("Content-Type", r.mediaType)
	w.Header().Set("Content-Length", strconv.Itoa(len(r.data)))
	w.WriteHeader(status)
	_, _ = w.Write(r.data) // the page has gone
	if r.sent != nil {
		r.sent()
	}
}

func writeProblems(w http.ResponseWriter, status int, err error) { newReply(nil, err).write(w, status) }

// problem is a diagnostic as the page shows it, with its source line.
type problem struct {
	diag.Diagnostic
	// Before and After are the line, split at the place.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

const keyAdvice = "start the studio with --key for textures, or --config-key for config"

func problemsOf(list diag.List) []problem {
	problems := make([]problem, len(list))
	for i, d := range list {
		caret := min(max(d.Caret, 0), len(d.Excerpt))
		if d.Code == "key-needed" || d.Code == "wrong-key" { // the page has nowhere to type one
			d.Notes = append(slices.Clip(d.Notes), diag.Diagnostic{Severity: diag.Note, Code: d.Code, Message: keyAdvice})
		}
		problems[i] = problem{Diagnostic: d, Before: d.Excerpt[:caret], After: d.Excerpt[caret:]}
	}
	return problems
}
