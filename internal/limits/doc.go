// Package limits has only tests: they hold the product to each row of docs/limits.md.
package limits
