package safefile

import (
	"io/fs"
	"os"
)

// disk is where paths lead: anywhere, or only inside an [os.Root].
type disk interface {
	Stat(name string) (fs.FileInfo, error)
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	MkdirAll(name string, perm fs.FileMode) error
	Readlink(name string) (string, error)
	Link(from, to string) error
	Rename(from, to string) error
	Remove(name string) error
}

type anywhere struct{}

func (anywhere) Stat(name string) (fs.FileInfo, error)        { return os.Stat(name) }
func (anywhere) MkdirAll(name string, perm fs.FileMode) error { return os.MkdirAll(name, perm) }
func (anywhere) Readlink(name string) (string, error)         { return os.Readlink(name) }
func (anywhere) Link(from, to string) error                   { return os.Link(from, to) }
func (anywhere) Rename(from, to string) error                 { return os.Rename(from, to) }
func (anywhere) Remove(name string) error                     { return os.Remove(name) }

func (anywhere) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
