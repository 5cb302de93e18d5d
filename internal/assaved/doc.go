// Package assaved holds the test that files as people really save them give the
// same results as clean ones, or a message that names the cause.
package assaved
