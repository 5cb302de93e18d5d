// Package world holds very large 2D worlds.
package world
