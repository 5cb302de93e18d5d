// Package manual holds the tests that keep the docs true: they run every
// command and every piece of Go that a page shows, and look up every link, flag
// and name that it mentions.
//
// For docs/PAGE.md, testdata/PAGE.sh makes the files that the page talks about,
// and testdata/PAGE.go is the rest of its program, with a line "//shown" for
// each of the page's Go blocks in turn.
package manual
