package safefile

import (
	"os"
	"sync"
)

// Interrupts belong to the process, so this state does too.
var (
	exiting   sync.RWMutex // held for reading by each commit, and for good by Shutdown
	temporary sync.Map     // the names of files to remove on Shutdown, each with its disk
)

func track(d disk, name string) { temporary.Store(name, d) }
func untrack(name string)       { temporary.Delete(name) }

// Shutdown waits for commits under way, blocks later ones for ever and removes
// every temporary file. Call it just before exiting on a signal.
func Shutdown() {
	exiting.Lock()
	for name, d := range temporary.Range {
		_ = d.(disk).Remove(name.(string))
	}
}

// commit moves staged files into place, and puts back the old ones if it cannot move them all.
func commit(all ...*staged) error {
	exiting.RLock()
	defer exiting.RUnlock()
	for i, s := range all {
		if s.temp == "" {
			continue
		}
		var err error
		if s.existed && i < len(all)-1 {
			err = s.keepOld()
		}
		if err == nil {
			err = s.disk.Rename(s.temp, s.target)
		}
		if err != nil {
			rollBack(all[:i+1])
			return writeError(s.path, err)
		}
		untrack(s.temp)
		s.temp = ""
	}
	synced := ""
	for _, s := range all {
		if dir := folderOf(s.target) + "."; s.durable && dir != synced {
			syncDir(s.disk, dir)
			synced = dir
		}
	}
	return nil
}

func (s *staged) keepOld() error {
	backup := tempName(folderOf(s.target))
	if s.disk.Link(s.target, backup) != nil {
		// Without hard links the name is briefly absent, but the bytes are never lost.
		if err := s.disk.Rename(s.target, backup); err != nil {
			return err
		}
	}
	s.backup = backup
	track(s.disk, backup)
	return nil
}

func rollBack(all []*staged) {
	for _, s := range all {
		switch {
		case s.backup != "":
			if s.disk.Rename(s.backup, s.target) != nil {
				untrack(s.backup)
				s.backup = "" // leave the only copy of the old bytes on disk
			}
		case !s.existed && s.temp == "":
			_ = s.disk.Remove(s.target)
		}
	}
}

// syncDir makes a rename durable where the system can; Windows cannot sync a folder.
func syncDir(d disk, dir string) {
	if file, err := d.OpenFile(dir, os.O_RDONLY, 0); err == nil {
		_ = file.Sync()
		_ = file.Close()
	}
}
