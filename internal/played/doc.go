// Package played holds the tests that run the island game and the tutorial as a
// user would: from a shell, in a window and in a browser.
package played
